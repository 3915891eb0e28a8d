//go:build !linux || !(amd64 || arm64)

package pool

func forbidConnections() {}
