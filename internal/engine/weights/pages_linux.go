package weights

import "golang.org/x/sys/unix"

// wantHugePages has what is not yet in memory read in pages of hugePage bytes.
func wantHugePages(mapped []byte) {
	_ = unix.Madvise(mapped, unix.MADV_HUGEPAGE) // Small pages are only slower.
}
