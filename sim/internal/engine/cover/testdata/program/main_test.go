package main

import "testing"

func TestAll(*testing.T) { main() }
