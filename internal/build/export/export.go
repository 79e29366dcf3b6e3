// Package export writes a built dataset in other formats. It needs only the published files.
package export

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"

	"xinfotabs/internal/build/output"
	"xinfotabs/internal/dataset"
	"xinfotabs/internal/dataset/xinfotabs"
)

// Run exports every language of the folder dir. It writes nothing until all have been read.
func Run(ctx context.Context, dir, format, out string) error {
	if format != "xinfotabs" {
		return fmt.Errorf("unknown format %q: use xinfotabs", format)
	}
	if out == "" {
		return errors.New("--out is empty: give a folder")
	}
	manifest, err := output.ReadManifest(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s has no finished build: give the folder that `xinfotabs build --out` wrote", dir)
	}
	if err != nil {
		return err
	}
	languages := map[string]dataset.Dataset{}
	for _, tag := range manifest.Tags() {
		if err := xinfotabs.CheckFolder(filepath.Join(out, tag)); err != nil {
			return err
		}
		if languages[tag], err = manifest.ReadLanguage(dir, tag); err != nil {
			return err
		}
	}
	for tag, data := range languages {
		if err := xinfotabs.Write(ctx, filepath.Join(out, tag), tag, data); err != nil {
			return err
		}
	}
	return nil
}
