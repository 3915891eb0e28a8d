package diff

import (
	"strconv"
	"strings"
)

// Child gives the path of a key in the map at path.
func Child(path, key string) string {
	switch {
	case strings.ContainsAny(key, "./[] <") || key == "" || strings.HasSuffix(path, ".annotations") || strings.HasSuffix(path, ".labels"):
		return path + "[" + key + "]"
	case path == "":
		return key
	}
	return path + "." + key
}

// Path writes keys as a [Difference] does. A key that is a number is the index of a list's item.
func Path(keys []string) (path string) {
	for _, key := range keys {
		if _, err := strconv.Atoi(key); err == nil {
			path += "[" + key + "]"
		} else {
			path = Child(path, key)
		}
	}
	return path
}

// Under reports whether path is parent or lies inside it. All lies inside the empty path.
func Under(path, parent string) bool {
	rest, ok := strings.CutPrefix(path, parent)
	return ok && (parent == "" || rest == "" || rest[0] == '.' || rest[0] == '[')
}
