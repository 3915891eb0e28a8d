package check

// Code says how much of the operator's own code a search ran.
type Code struct {
	// Statements counts those of that code, and Covered those that some run reached.
	Statements int `json:"statements"`
	Covered    int `json:"covered"`
	// Unreached holds the others, by file and line.
	Unreached []Gap `json:"unreached,omitempty"`
}

// A Gap is a stretch of one function that no run reached.
type Gap struct {
	// File is relative to its module's folder.
	File       string `json:"file"`
	Function   string `json:"function"`
	Line       int    `json:"line"`
	EndLine    int    `json:"endLine"`
	Statements int    `json:"statements"`
	// Start is the source that leads to it, such as "if spec.TLS != nil", or else its first line.
	// The text of string literals is left out, since it may be a Secret's value.
	Start string `json:"start"`
}
