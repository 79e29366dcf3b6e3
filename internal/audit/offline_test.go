package audit_test

import (
	"bytes"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"xinfotabs/internal/audit/desk"
	"xinfotabs/internal/build/corrections/correctionstest"
	"xinfotabs/internal/build/output"
	"xinfotabs/internal/records"
)

// reviewSheet exports a workbook, and gives it back with changes: an id, a column and its new text.
func (c client) reviewSheet(changes ...[3]string) []byte {
	sheet := must(records.Parse("r.xlsx", c.send("export/r.xlsx?lang=de", nil).Body.Bytes()))
	for _, change := range changes {
		for _, row := range sheet.Rows {
			if row.Cell(sheet.Index("id")) == change[0] {
				row.Cells[sheet.Index(change[1])] = change[2]
			}
		}
	}
	var file bytes.Buffer
	if err := records.Encode(&file, ".xlsx", sheet); err != nil {
		c.Fatal(err)
	}
	return file.Bytes()
}

const decision = "decision (accept or exclude)"

func TestASheetComesBackAsCorrections(t *testing.T) {
	c := chicagos(t)
	c.decide("de", "T1:title", desk.Decision{Action: "comment", Note: "before"})
	c.spread(desk.Term{Lang: "de", Action: "name", Source: "Chicago", Text: "Chikago"}, false, "T1:r0c1")
	file := c.reviewSheet(
		[3]string{"T1:r0c1", "translation", "Chikago in Illinois"}, [3]string{"T1:r0c0", "translation", "Herkunft"}, [3]string{"T2:r0c1", "translation", "76 Minuten"},
		[3]string{"T3:r0c1", "translation", "7 Kilometer"}, [3]string{"T1:title", decision, " Accept"}, [3]string{"T1:title", "comment", "=1+1"},
		[3]string{"dev:T2:1", decision, "exclude"}, [3]string{"dev:T3:1", "label", "c"}, [3]string{"train:T1:2", decision, "relabel N"})
	c.decide("de", "T1:r0c0", desk.Decision{Action: "edit", Text: "Ursprung"})
	c.decide("de", "T2:title", desk.Decision{Action: "edit", Text: "Neu"})
	c.decide("en", "T3:r0c1", desk.Decision{Action: "edit", Text: "8 km"})

	imported := call[desk.Imported](c, "import?by=bob&name=r.xlsx", file)
	if notes := strings.Join(imported.Notes, "\n"); imported.Entries != 11 || !regexp.MustCompile(`(?s)T2:r0c1\): number.*T1:r0c0\): ana has decided otherwise.*T3:r0c1\): its source has changed`).MatchString(notes) {
		t.Errorf("it saved %d, and says\n%s", imported.Entries, notes)
	}
	c.reads("T1:r0c1", "Chikago in Illinois|corrected")
	c.reads("T1:title", "CHICAGO|accepted")
	c.reads("T2:title", "Neu|corrected")
	for status, want := range map[string]string{"conflict": "T1:r0c0", "stale": "T3:r0c1", "excluded": "dev:T2:1", "relabelled": "train:T1:2 dev:T3:1"} {
		c.lists("lang=de&status="+status, want)
	}
	c.decide("de", "T1:r0c0", desk.Decision{Action: "edit", Text: "Ursprung"})
	if again := call[desk.Imported](c, "import?by=bob&name=r.xlsx", file); again.Entries != 0 || again.Known != 11 {
		t.Errorf("a second import gives %+v", again)
	}
}

func TestAFaultySheetSavesNothing(t *testing.T) {
	c := chicagos(t)
	for says, change := range map[string][3]string{
		"is not as it was exported": {"T1:title", "source", "Boston"}, "emptied": {"T1:title", "translation", ""},
		`"perhaps" is unknown`: {"T1:title", decision, "perhaps"}, `no label "Z"`: {"dev:T2:1", "label", "Z"}, "stamp": {"T1:title", "stamp", ""},
	} {
		c.refuses("import?by=bob&name=r.xlsx", c.reviewSheet(change, [3]string{"T1:r0c0", "translation", "Herkunft"}), http.StatusBadRequest, says)
	}
	renamed := bytes.Replace(c.send("export/r.csv", nil).Body.Bytes(), []byte(decision), []byte("Entscheidung"), 1)
	c.refuses("import?by=bob&name=r.csv", renamed, http.StatusBadRequest, "decision")
	c.reads("T1:r0c0", "ORIGIN|")
}

func TestAFileThatNoOneEditedChangesNothing(t *testing.T) {
	dir, next := t.TempDir(), 0
	texts := []string{"=SUM(A1)", " padded ", "a\r\nb", "bell\a", "<b>&amp;</b>", "", "007", "'quoted", "_x000D_", "e\u0301", "\ufffd", "a\tb"}
	correctionstest.Publish(t, dir, correctionstest.Chicagos(), []string{"de", "ar"}, func(_ string, row *output.Segment) {
		row.Translation, next = texts[next%len(texts)], next+1
	})
	c := serve(t, dir)
	for _, name := range []string{"r.xlsx", "r.csv", "r.xlf"} {
		if imported := call[desk.Imported](c, "import?by=bob&name="+name, c.send("export/"+name, nil).Body.Bytes()); imported.Entries != 0 {
			t.Errorf("%s gives %+v", name, imported)
		}
	}
}

func TestXLIFFComesBackAsCorrections(t *testing.T) {
	c := chicagos(t)
	file := strings.NewReplacer(
		">MEMBERS<", `><mrk mtype="seg" mid="1">Mitglieder &amp;</mrk> <![CDATA[<Gäste>]]><`,
		`resname="T1:title"`, `resname="T1:title" approved="yes"`,
		`"needs-review-translation">NEAR<`, `"signed-off">NEAR<`,
		"IS OLD.</target>", "IS OLD.</target><note>exclude</note><note from='bob'>Not a fact.</note><alt-trans><target>no</target></alt-trans>",
		"<body>", "<body><group>", "</body>", "</group></body>",
	).Replace(c.send("export/r.xlf?lang=de", nil).Body.String())
	if imported := call[desk.Imported](c, "import?by=bob&name=r.xlf", []byte(file)); imported.Entries != 5 {
		t.Errorf("got %+v", imported)
	}
	c.reads("T1:r1c0", "Mitglieder & <Gäste>|corrected")
	c.lists("lang=de&status=accepted", "T1:title T3:r1c0")
	c.lists("lang=de&status=excluded", "dev:T3:1")
	c.lists("lang=de&status=commented", "dev:T3:1")
	c.refuses("import?by=bob&name=r.xlf", []byte(file[:len(file)/2]), http.StatusBadRequest, "not XLIFF")
	for content, says := range map[string]string{
		strings.TrimSuffix(file, "</xliff>\n"): "not XLIFF", "<html/>": "not XLIFF", "": "not XLIFF",
		`<xliff version="1.2"/>`: "no file of XLIFF 1.2", `<xliff version="2.0"><file><unit/></file></xliff>`: "no file of XLIFF 1.2",
	} {
		c.refuses("import?by=bob&name=r.xlf", []byte(content), http.StatusBadRequest, says)
	}
}

func TestAReviewThatOverridesARuleSaysSo(t *testing.T) {
	c := chicagos(t)
	file := c.reviewSheet([3]string{"T1:r0c0", decision, "accept"}, [3]string{"T2:r1c0", "translation", "Herkunft"})
	c.spread(desk.Term{Lang: "de", Action: "key", Source: "Origin", Text: "Herkunft"}, true)
	if notes := call[desk.Imported](c, "import?by=bob&name=r.xlsx", file).Notes; len(notes) != 1 || !strings.Contains(notes[0], `T1:r0c0): ana has ruled that "Origin" reads "Herkunft"`) {
		t.Errorf("it says %q", notes)
	}
}
