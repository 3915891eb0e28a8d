//go:build !unix

package revision

import (
	"errors"
	"os"
)

const shared, exclusive, exclusiveOrFail = 0, 0, 0

func lock(string, int) (*os.File, error) { return nil, errors.New("revisions need Linux or macOS") }
