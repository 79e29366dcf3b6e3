package resident

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"xinfotabs/internal/engine"
	"xinfotabs/internal/engine/hub"
)

// A Key is one model at one precision.
type Key struct {
	Model     hub.Model
	Precision engine.Precision
}

// Find downloads a model if it is not cached. An empty precision is int8.
func Find(ctx context.Context, nameOrFolder, revision, precision string) (Key, error) {
	if nameOrFolder == "" {
		return Key{}, errors.New("no model is named: give a name on the Hugging Face hub, or a folder")
	}
	key := Key{Precision: cmp.Or(engine.Precision(precision), engine.Int8)}
	if key.Precision != engine.Int8 && key.Precision != engine.Float32 {
		return Key{}, fmt.Errorf("unknown precision %q: use int8 or float32", precision)
	}
	var err error
	key.Model, err = hub.NewClient(hub.Options{}).Fetch(ctx, nameOrFolder, revision)
	return key, err
}

// Signature covers all that decides the model's output. A folder's path does not, so only its
// last part is there, for people to read.
func (k Key) Signature() string {
	return fmt.Sprintf("engine v%d|%s@%s|%s", engine.Version, filepath.Base(k.Model.Name), k.Model.Revision, k.Precision)
}
