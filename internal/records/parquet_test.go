package records

import (
	"bytes"
	"strings"
	"testing"

	"github.com/parquet-go/parquet-go"
)

// A build's footer is JSON, which could not hold such a name, so the build could not be read back.
func TestAColumnNameThatIsNotUTF8IsRefused(t *testing.T) {
	const latin1 = "gr\xf6\xdfe"
	for want, fields := range map[string]parquet.Group{
		`"gr\xf6\xdfe"`:       {latin1: parquet.String()},
		`"outer.gr\xf6\xdfe"`: {"outer": parquet.Group{latin1: parquet.String()}},
	} {
		var file bytes.Buffer
		if err := parquet.NewWriter(&file, parquet.NewSchema("row", fields)).Close(); err != nil {
			t.Fatal(err)
		}
		if _, err := Parse("dev.parquet", file.Bytes()); err == nil || !strings.Contains(err.Error(), want+" is not UTF-8") {
			t.Errorf("%s: got %v", want, err)
		}
	}
}
