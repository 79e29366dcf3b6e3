package hub

import (
	"crypto/sha1"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"hash"
	"io"
	"os"
	"strings"
)

// verify holds a download to its size and ETag. The hub's ETag is the SHA-256 of a large
// file and Git's id of a small one; some mirrors give a plain SHA-1. Any other is opaque.
func verify(path string, file remoteFile) error {
	const advice = "run again to download it afresh"
	size := fileSize(path)
	if file.size >= 0 && size != file.size {
		return fmt.Errorf("%d bytes came where the hub declared %d; %s", size, file.size, advice)
	}
	var sums []hash.Hash
	switch declared, err := hex.DecodeString(file.etag); {
	case err == nil && len(declared) == sha256.Size:
		sums = []hash.Hash{sha256.New()}
	case err == nil && len(declared) == sha1.Size:
		sums = []hash.Hash{sha1.New(), sha1.New()}
		_, _ = fmt.Fprintf(sums[0], "blob %d\x00", size)
	default:
		return nil
	}
	for _, sum := range sums {
		actual, err := hashFile(sum, path)
		if err != nil || strings.EqualFold(actual, file.etag) {
			return err
		}
	}
	return fmt.Errorf("the download does not match the hub's checksum %s; %s", file.etag, advice)
}

func hashFile(sum hash.Hash, path string) (string, error) {
	f, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer func() { _ = f.Close() }()
	if _, err := io.Copy(sum, f); err != nil {
		return "", err
	}
	return hex.EncodeToString(sum.Sum(nil)), nil
}
