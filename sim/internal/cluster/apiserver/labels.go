package apiserver

import "strings"

// plainLabel reports whether a label is surely valid.
func plainLabel(key, value string) bool {
	prefix, name, prefixed := strings.Cut(key, "/")
	if !prefixed {
		return plainWord(key) && (value == "" || plainWord(value))
	}
	for part := range strings.SplitSeq(prefix, ".") {
		if !plainWord(part) || strings.Contains(part, "_") || part != strings.ToLower(part) {
			return false
		}
	}
	return len(prefix) <= 253 && plainWord(name) && (value == "" || plainWord(value))
}

// plainWord accepts up to 63 letters and digits, with "-", "_" and "." between them.
func plainWord(word string) bool {
	for i := range len(word) {
		switch c := word[i]; {
		case 'a' <= c && c <= 'z', 'A' <= c && c <= 'Z', '0' <= c && c <= '9':
		case i == 0 || i == len(word)-1 || c != '-' && c != '_' && c != '.':
			return false
		}
	}
	return word != "" && len(word) <= 63
}
