//go:build !linux

package weights

func wantHugePages([]byte) {}
