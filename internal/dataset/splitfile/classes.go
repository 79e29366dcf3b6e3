package splitfile

import (
	"encoding/json"

	"xinfotabs/internal/dataset"
	"xinfotabs/internal/records"
)

// noteClasses names the classes of numbered columns, where the datasets library looks for them.
func noteClasses(w interface{ SetKeyValueMetadata(key, value string) }, columns ...dataset.Column) {
	features := map[string]any{}
	for _, column := range columns {
		if column.Classes != nil && column.Type == dataset.Int64 {
			features[column.Spelling()] = map[string]any{"_type": "ClassLabel", "names": column.Classes}
		}
	}
	if len(features) > 0 {
		text, _ := json.Marshal(map[string]any{"info": map[string]any{"features": features}}) // Strings cannot fail.
		w.SetKeyValueMetadata(records.FeaturesKey, string(text))
	}
}
