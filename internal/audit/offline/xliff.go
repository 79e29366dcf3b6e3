package offline

import (
	"encoding/xml"
	"slices"
	"strings"
)

// A transUnit is that of XLIFF 1.2, which translation tools read more widely than 2. It has its
// language and stamp in its id, the one attribute that every tool must keep.
type transUnit struct {
	XMLName  xml.Name `xml:"trans-unit"`
	ID       string   `xml:"id,attr"`
	Name     string   `xml:"resname,attr"`
	Approved string   `xml:"approved,attr,omitempty"`
	Space    string   `xml:"http://www.w3.org/XML/1998/namespace space,attr"`
	Source   text     `xml:"source"`
	Target   *text    `xml:"target"`
	Notes    []note   `xml:"note"`
}

type text struct {
	State string `xml:"state,attr,omitempty"`
	Text  string `xml:",chardata"`
}

// UnmarshalXML keeps the text within inline elements, such as the <mrk> that tools put around a sentence.
func (t *text) UnmarshalXML(decoder *xml.Decoder, start xml.StartElement) error {
	t.State = attribute(start, "state")
	var all strings.Builder
	for depth := 1; depth > 0; {
		token, err := decoder.Token()
		if err != nil {
			return err
		}
		switch token := token.(type) {
		case xml.CharData:
			all.Write(token)
		case xml.StartElement:
			depth++
		case xml.EndElement:
			depth--
		}
	}
	t.Text = all.String()
	return nil
}

func attribute(element xml.StartElement, name string) string {
	if at := slices.IndexFunc(element.Attr, func(a xml.Attr) bool { return a.Name.Local == name }); at >= 0 {
		return element.Attr[at].Value
	}
	return ""
}

type note struct {
	From string `xml:"from,attr,omitempty"`
	Text string `xml:",chardata"`
}

// ownNote marks the notes that went out with a unit. Tools show a developer's note as context.
const ownNote, ownNoteStart = "developer", "[xinfotabs] "
