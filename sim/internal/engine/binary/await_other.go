//go:build !linux

package binary

import "os"

func awaitBriefly(*os.File) {}
