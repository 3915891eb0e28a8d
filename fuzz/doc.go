// Package fuzz holds the fuzz targets of the bundled controllers. See docs/fuzzing.md.
//
//	reconsim fuzz ./fuzz --time 10m --canary FuzzHiveBuggy
package fuzz
