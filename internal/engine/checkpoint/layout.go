package checkpoint

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"xinfotabs/internal/textfile"
)

// Entries names the files at which weights may start, in Transformers' order of preference.
func Entries() []string {
	return []string{
		"model.safetensors", "model.safetensors.index.json",
		"pytorch_model.bin", "pytorch_model.bin.index.json",
	}
}

// IsIndex says whether an entry lists shards instead of holding weights.
func IsIndex(name string) bool { return strings.HasSuffix(name, ".index.json") }

// Files names the files that Open reads in dir: the preferred entry, then any shards.
func Files(dir string) ([]string, error) {
	for _, entry := range Entries() {
		path := filepath.Join(dir, entry)
		if _, err := os.Stat(path); err != nil {
			continue
		}
		if !IsIndex(entry) {
			return []string{entry}, nil
		}
		shards, err := Shards(path)
		return append([]string{entry}, shards...), err
	}
	return nil, fmt.Errorf("%s has no weights: it needs model.safetensors or pytorch_model.bin, whole or in shards", dir)
}

// An index is not trusted to name anything outside its folder, on any system.
var shardName = regexp.MustCompile(`^\w[\w.-]*$`)

// Shards names the files that an index lists, in sorted order.
func Shards(indexPath string) ([]string, error) {
	text, err := textfile.Read(indexPath)
	if err != nil {
		return nil, err
	}
	var index struct {
		WeightMap map[string]string `json:"weight_map"`
	}
	if err := json.Unmarshal([]byte(text), &index); err != nil {
		return nil, fmt.Errorf("%s: %w; download or copy it again", indexPath, err)
	}
	shards := slices.Compact(slices.Sorted(maps.Values(index.WeightMap)))
	if len(shards) == 0 {
		return nil, fmt.Errorf("%s lists no shards in weight_map; download or copy it again", indexPath)
	}
	for _, shard := range shards {
		if !shardName.MatchString(shard) || !filepath.IsLocal(shard) {
			return nil, fmt.Errorf("%s: shard %q is not a plain file name; use another copy of the model", indexPath, shard)
		}
	}
	return shards, nil
}
