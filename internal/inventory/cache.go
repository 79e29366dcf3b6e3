package inventory

import (
	"fmt"
	"io"

	"github.com/dustin/go-humanize"

	"xinfotabs/internal/build/output"
	"xinfotabs/internal/engine/hub"
)

// A Cache lists the models on this machine.
type Cache struct {
	Models []Cached `json:"models"`
}

// A Cached is a model from the hub, or a folder whose weights have been packed.
type Cached struct {
	Name     string `json:"model"`
	Revision string `json:"revision"`
	Size     int64  `json:"downloaded_bytes"`
	Packed   int64  `json:"packed_bytes"`
	Complete bool   `json:"ready"`
}

// List gives the cached models that the engine can run.
func List() (*Cache, error) {
	models, err := hub.NewClient(hub.Options{}).List()
	cache := &Cache{Models: make([]Cached, len(models))}
	for i, model := range models {
		cache.Models[i] = Cached(model)
	}
	return cache, err
}

// Print writes the list as a table for people.
func (c *Cache) Print(w io.Writer) error {
	lines := []string{"model\trevision\tdownloaded\tpacked\tstate"}
	for _, m := range c.Models {
		state := "ready"
		if !m.Complete {
			state = "incomplete"
		}
		lines = append(lines, fmt.Sprintf("%s\t%.10s\t%s\t%s\t%s", m.Name, m.Revision, humanize.Bytes(uint64(m.Size)), humanize.Bytes(uint64(m.Packed)), state))
	}
	return output.PrintTables(w, lines, nil)
}

// A Removal lists the models that were taken out of the cache.
type Removal struct {
	Models []Removed `json:"models"`
}

// A Removed is one model of a Removal.
type Removed struct {
	Name  string `json:"model"`
	Freed int64  `json:"freed_bytes"`
}

// Remove stops at the first model that it cannot remove, and gives those before it with the error.
func Remove(names []string) (*Removal, error) {
	removal := &Removal{Models: []Removed{}}
	for _, name := range names {
		freed, err := hub.NewClient(hub.Options{}).Remove(name)
		if err != nil {
			return removal, err
		}
		removal.Models = append(removal.Models, Removed{name, freed})
	}
	return removal, nil
}

// Print writes a line for each model.
func (r *Removal) Print(w io.Writer) error {
	for _, m := range r.Models {
		if _, err := fmt.Fprintf(w, "removed %s, freeing %s\n", m.Name, humanize.Bytes(uint64(m.Freed))); err != nil {
			return err
		}
	}
	return nil
}
