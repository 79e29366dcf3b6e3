//go:build external && unix

package main

import (
	"cmp"
	"os"
)

func init() { docsPython = cmp.Or(os.Getenv("XINFOTABS_PYTHON"), "python3") }
