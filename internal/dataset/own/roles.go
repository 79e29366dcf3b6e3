package own

import (
	"maps"
	"slices"
	"strings"

	"xinfotabs/internal/dataset"
	"xinfotabs/internal/misuse"
)

// The roles that a column may have, as --column names them.
const (
	idRole         = dataset.TableColumn
	hypothesisRole = dataset.HypothesisColumn
	labelRole      = dataset.LabelColumn
	tableRole      = "table"
	headerRole     = "header"
	titleRole      = "title"
	categoryRole   = "category"
	keyRole        = "key"
	valueRole      = "value"
	splitRole      = "split"
)

// usualNames gives a role's common names, for records.Find.
func usualNames(role string) string {
	switch role {
	case idRole:
		return "table_id|tid|table_uid|table_file"
	case hypothesisRole:
		return "hypothesis|hypotheses|statement|claim|sentence|question"
	case labelRole:
		return "label|gold_label|verdict"
	case tableRole:
		return "table|infobox|table_json|table_text|table_array|table_content_values|rows|premise"
	case headerRole:
		return "header|columns|table_header|table_column_names"
	case titleRole:
		return "title|table_title|caption|table_caption|page_title|table_page_title"
	case categoryRole:
		return "category|table_category"
	case keyRole:
		return "key|attribute|field|property"
	case valueRole:
		return "value"
	case splitRole:
		return "split"
	}
	return ""
}

// Roles lists what --column may name.
func Roles() []string {
	return []string{idRole, tableRole, headerRole, titleRole, categoryRole, keyRole, valueRole, hypothesisRole, labelRole, splitRole}
}

func checkRoles(columns map[string]string) error {
	for _, role := range slices.Sorted(maps.Keys(columns)) {
		if !slices.Contains(Roles(), role) {
			return misuse.Errorf("--column %s=%s: choose the role from %s", role, columns[role], strings.Join(Roles(), ", "))
		}
	}
	return nil
}
