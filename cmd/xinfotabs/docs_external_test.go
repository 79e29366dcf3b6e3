//go:build external && unix

package main

import "xinfotabs/internal/testenv"

func init() { docsPython = testenv.Python() }
