package output

import (
	"fmt"
	"regexp"
	"strings"

	"xinfotabs/internal/dataset"
	"xinfotabs/internal/dataset/splitfile"
	"xinfotabs/internal/problem"
)

// ReadLanguage reads the dataset that a folder holds in one language.
func (m Manifest) ReadLanguage(dir, tag string) (dataset.Dataset, error) {
	var problems problem.List
	data := splitfile.ReadAll(m.SplitsOf(tag), func(split string) string { return parquetPath(dir, tag, split) }, &problems)
	if err := problems.Err(); err != nil {
		return dataset.Dataset{}, fmt.Errorf("cannot read %w; build again to write it anew", err)
	}
	return data, nil
}

// splitName is the pattern that the datasets library holds splits to.
var splitName = regexp.MustCompile(`^\w+(\.\w+)*$`)

// CheckSplitName refuses a name that the folder or its readers could not take.
func CheckSplitName(name string) error {
	if !splitName.MatchString(name) || strings.EqualFold(name, segmentsName) || name == "all" {
		return fmt.Errorf("a split cannot be called %q: rename its file with only letters, digits and _, and not to segments or all", name)
	}
	return nil
}
