package build

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"slices"
	"sync"

	"github.com/cespare/xxhash/v2"

	"xinfotabs/internal/dataset"
)

// A digest tells whether something has changed. It need not withstand forgery, and so can be quick.
type digest uint64

// programDigest covers every rule and list that is built in, whether or not it has a version.
var programDigest = sync.OnceValues(func() (digest, error) {
	path, err := os.Executable()
	if err != nil {
		return 0, err
	}
	return readDigest(os.Open(path))
})

func readDigest(file fs.File, err error) (digest, error) {
	if err != nil {
		return 0, err
	}
	hash := xxhash.New()
	_, err = io.Copy(hash, file)
	return digest(hash.Sum64()), errors.Join(err, file.Close())
}

// folderDigest covers the name and the bytes of every file under dir.
func folderDigest(dir string) (digest, error) {
	hash, files := xxhash.New(), os.DirFS(dir)
	err := fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		content, err := readDigest(files.Open(name))
		_, _ = fmt.Fprintf(hash, "%q %d\n", name, content)
		return err
	})
	return digest(hash.Sum64()), err
}

// datasetDigest covers all that may be written, where Dataset.Hash covers only what counts as an edit.
// It goes a piece at a time, as the encoder holds each whole.
func datasetDigest(data dataset.Dataset) digest {
	var pieces []any
	for _, id := range slices.Sorted(maps.Keys(data.Tables)) {
		pieces = append(pieces, data.Tables[id])
	}
	for _, split := range data.Splits {
		for examples := range slices.Chunk(split.Examples, 1024) {
			pieces = append(pieces, examples)
		}
		split.Examples = nil
		pieces = append(pieces, split)
	}
	data.Tables, data.Splits, data.Remarks = nil, nil, nil
	return valuesDigest(append(pieces, data)...)
}

// valuesDigest is for values that JSON can hold.
func valuesDigest(values ...any) digest {
	hash := xxhash.New()
	encoder := json.NewEncoder(hash)
	for _, value := range values {
		if err := encoder.Encode(value); err != nil {
			panic(err)
		}
	}
	return digest(hash.Sum64())
}
