package offline

import (
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"

	"xinfotabs/internal/textfile"
)

// readXLIFF decodes a unit at a time, while another core takes those before it.
func readXLIFF(name string, content []byte, take func(r Review, stamp string, err error)) error {
	decoded, err := textfile.Decode(name, content)
	if err != nil {
		return err
	}
	decoder := xml.NewDecoder(strings.NewReader(decoded))
	decoder.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil } // It is decoded already.
	units, version := make(chan transUnit, unitsAtOnce), ""
	go func() {
		defer close(units)
		version, err = decodeUnits(decoder, units)
	}()
	for unit := range units {
		take(unit.review(name))
	}
	if err != nil {
		return fmt.Errorf("%s is not XLIFF (%w): save it again", name, err)
	} else if !strings.HasPrefix(version, "1.") {
		return fmt.Errorf("%s has no file of XLIFF 1.2: save it in that version", name)
	}
	return nil
}

// decodeUnits gives no version for a document that has no file.
func decodeUnits(decoder *xml.Decoder, units chan<- transUnit) (version string, _ error) {
	var root xml.StartElement
	for {
		token, err := decoder.Token()
		if err != nil {
			return "", err
		}
		switch element := token.(type) {
		case xml.StartElement:
			switch name := element.Name.Local; {
			case root.Name.Local == "" && name != "xliff":
				return "", fmt.Errorf("it opens with <%s>", name)
			case name == "xliff":
				root = element
			case name == "file":
				version = attribute(root, "version")
			case name == "trans-unit":
				var unit transUnit
				if err := decoder.DecodeElement(&unit, &element); err != nil {
					return "", err
				}
				units <- unit
			}
		case xml.EndElement:
			if element.Name == root.Name {
				return version, nil
			}
		}
	}
}

func (u transUnit) review(name string) (r Review, stamp string, err error) {
	r.Where, r.Source = fmt.Sprintf("%s, unit %s", name, cmp.Or(u.Name, u.ID)), u.Source.Text
	parts := strings.SplitN(u.ID, "|", 3)
	if len(parts) < 3 {
		return r, "", fmt.Errorf("the id %q is not as it was exported: restore it", u.ID)
	}
	if r.Lang, stamp, r.ID = parts[0], parts[1], parts[2]; u.Target == nil {
		return r, stamp, errors.New("its target is gone: restore it, or delete the unit")
	}
	r.Translation, r.Accept = u.Target.Text, u.Approved == "yes" || u.Target.State == "final" || u.Target.State == "signed-off"
	var comments []string
	for _, note := range u.Notes {
		text := strings.TrimSpace(note.Text)
		if strings.HasPrefix(text, ownNoteStart) {
			continue
		}
		var decided Review
		if decided.decide(text) == nil {
			r.Accept, r.Exclude, r.Label = r.Accept || decided.Accept, r.Exclude || decided.Exclude, cmp.Or(decided.Label, r.Label)
		} else {
			comments = append(comments, text)
		}
	}
	r.Comment = strings.Join(comments, "\n")
	return r, stamp, nil
}
