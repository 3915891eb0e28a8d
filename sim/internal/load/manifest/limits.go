package manifest

import "fmt"

// The limits are listed in docs/files.md.
const (
	maxFileBytes = 512 << 20
	maxDepth     = 200
	// maxUnitValues bounds what is parsed at once: a document, or one item of a long list.
	maxUnitValues = 1_000_000
	// maxAliasBytes bounds the memory that aliases may add to a load.
	maxAliasBytes = 64 << 20
	maxHeldBytes  = 4 << 30
	maxObjects    = 1_000_000
	maxEntries    = 1_000_000
	maxNameBytes  = 1024
	// maxArchiveBytes bounds a whole unpacked archive, with the logs that are passed over.
	maxArchiveBytes = 64 << 30
	// The manifests in an archive may take freeExpansion, and maxExpansion times its size besides.
	freeExpansion    = 64 << 20
	maxExpansion     = 300
	maxManifestBytes = 2 << 30
)

// What a decoded value takes in memory, roughly, besides its text.
const (
	mappingCost = 320
	valueCost   = 32
)

// budget counts what one load has used of the limits that span files.
type budget struct {
	aliased, held int64
	// objects counts documents and list items.
	objects int
}

func byteSize(n int64) string {
	if n >= 1<<30 {
		return fmt.Sprintf("%.4g GiB", float64(n)/(1<<30))
	}
	return fmt.Sprintf("%.4g MiB", float64(n)/(1<<20))
}

func tooLarge(file string) *Error {
	return refuse(file, 0, "the file is larger than the limit of %s; split it", byteSize(maxFileBytes))
}

func tooDeep(file string, line int) *Error {
	return refuse(file, line, "values are nested deeper than the limit of %d levels", maxDepth)
}

func tooManyValues(file string, line int) *Error {
	return refuse(file, line, "one document or list item has more than the limit of %d values", maxUnitValues)
}

func tooManyObjects(file string, line int) *Error {
	return refuse(file, line, "there are more than the limit of %d objects; load fewer files", maxObjects)
}
