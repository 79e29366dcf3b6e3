package editor

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"xinfotabs/internal/dataset"
	"xinfotabs/internal/dataset/layouts"
	"xinfotabs/internal/dataset/perturbed"
	"xinfotabs/internal/perturb"
	"xinfotabs/langs"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func run(t *testing.T, dir string, seed uint64) *perturb.Summary {
	// Nora gets rows that she can swap with Marta.
	input := t.TempDir()
	must(0, os.CopyFS(input, os.DirFS("../../../testdata/sample")))
	must(0, os.WriteFile(filepath.Join(input, "tables/json/T2.json"), []byte(`{"title": ["Nora Quill"], "Born": ["9 July 1914 Cork"],
		"Occupation": ["Singer", "poet", "nurse", "baker"], "Known for": ["Songs", "Bread"], "Children": ["1"]}`), 0o600))
	return must(perturb.Run(t.Context(), perturb.Options{
		Dataset: input, Out: dir, From: langs.English, Seed: seed, Copies: 3, Probability: 0.8, Sources: 0b1111000,
	}, nil))
}

// A person has T1 before them, as a server of their own last showed it.
type person struct {
	t         *testing.T
	name, dir string
	handler   http.Handler
	shownFamily
}

func newPerson(t *testing.T, name, dir string) *person {
	if dir == "" {
		dir = t.TempDir()
		run(t, dir, 0)
	}
	p := &person{t: t, name: name, dir: dir, handler: must(Open(dir, "")).Handler()}
	p.look()
	return p
}

func (p *person) ask(method, path string, body any) int {
	reply := httptest.NewRecorder()
	p.handler.ServeHTTP(reply, httptest.NewRequest(method, path, bytes.NewReader(must(json.Marshal(body)))))
	if reply.Code == http.StatusOK {
		p.shownFamily = shownFamily{}
		must(0, json.Unmarshal(reply.Body.Bytes(), &p.shownFamily))
	}
	return reply.Code
}

func (p *person) look() { p.ask("GET", "/api/family?id=T1", nil) }

// at counts tables from the original.
func (p *person) at(table, row, value int) place {
	return place{p.Tables[table].ID, p.Tables[table].Revision, row, value, -1}
}

func (p *person) hypothesis(table, number int) place {
	at := p.at(table, -1, -1)
	at.Hypothesis = number
	return at
}

func (p *person) try(a act) int {
	a.By, a.Family = p.name, "T1"
	if a.Verb == "undo" {
		return p.ask("POST", "/api/undo", a)
	}
	return p.ask("POST", "/api/edit", a)
}

func (p *person) do(a act) {
	p.t.Helper()
	if status := p.try(a); status != http.StatusOK {
		p.t.Fatalf("%+v: status %d", a, status)
	}
}

// built gives what a build would read.
func built(dir string) dataset.Dataset { return must(layouts.Read(dir, dataset.Options{}, "dev")) }

func firstLabel(dir string) string { return built(dir).Splits[0].Examples[0].Label }

func TestALabelHoldsOnlyWhileItsRowsDo(t *testing.T) {
	p := newPerson(t, "Ann", "")
	const born, occupation = 0, 2 // The hypothesis is "Marta Velden was born in the Netherlands."
	for i, step := range []struct {
		act  func() act
		want string
	}{
		{func() act { return act{Verb: "label", At: p.hypothesis(1, 0), Text: "C"} }, "C"},
		{func() act { return act{Verb: "edit", At: p.at(1, occupation, 0), Text: "Pilot"} }, ""},
		{func() act { return act{Verb: "mark", At: p.hypothesis(1, 0), Relevant: []string{"Born"}} }, ""},
		{func() act { return act{Verb: "label", At: p.hypothesis(1, 0), Text: "C"} }, "C"},
		{func() act { return act{Verb: "edit", At: p.at(1, occupation, 0), Text: "Judge"} }, "C"},
		{func() act { return act{Verb: "add-row", At: p.at(1, 4, -1), Key: "Origin", Text: "Netherlands"} }, ""},
		{func() act { return act{Verb: "undo", Text: p.History[0].ID} }, "C"},
		{func() act { return act{Verb: "move", From: p.at(1, born, 0), At: p.at(2, born, 0)} }, ""},
		{func() act { return act{Verb: "undo", Text: p.History[0].ID} }, "C"},
		{func() act { return act{Verb: "edit", At: p.at(1, -1, -1), Text: "Another"} }, ""},
		{func() act { return act{Verb: "label", At: p.hypothesis(1, 0), Text: "N"} }, "N"},
		{func() act { return act{Verb: "edit", At: p.at(1, occupation, 0), Text: "Cook"} }, ""},
		{func() act { return act{Verb: "label", At: p.hypothesis(1, 0), Text: "E"} }, "E"},
		{func() act { return act{Verb: "edit", At: p.hypothesis(1, 0), Text: "She was not."} }, ""},
		{func() act { return act{Verb: "edit", At: p.hypothesis(1, 0), Text: "She made meals."} }, ""},
		{func() act { return act{Verb: "label", At: p.hypothesis(1, 0), Text: "E"} }, "E"},
		{func() act { return act{Verb: "edit", At: p.at(1, occupation, 0), Text: "Pilot"} }, ""},
	} {
		if p.do(step.act()); firstLabel(p.dir) != step.want {
			t.Fatalf("after step %d the label is %q, want %q", i, firstLabel(p.dir), step.want)
		}
	}
}

func TestMoves(t *testing.T) {
	p := newPerson(t, "Ann", "")
	row := func(table, at int) string {
		r := p.Tables[table].Rows[at]
		text := r.Key
		for _, v := range r.Values {
			text += fmt.Sprintf(" %s/%07b", v.Text, v.Bits)
		}
		return text
	}
	for _, step := range []struct {
		from, to   [3]int
		table, row int
		want       string
	}{
		{[3]int{0, 2, -1}, [3]int{1, 0, -1}, 1, 2, "Occupation Chemist/0000100 teacher/0000100"},
		{[3]int{1, 2, 0}, [3]int{1, 2, 1}, 1, 2, "Occupation teacher/0000100 Chemist/0000100"},
		{[3]int{0, 5, 0}, [3]int{1, 2, -1}, 1, 2, "Occupation 3/0001100 teacher/0000100 Chemist/0000100"},
		{[3]int{1, 2, 0}, [3]int{2, 5, -1}, 1, 2, "Occupation teacher/0000100 Chemist/0000100"},
		{[3]int{1, 2, -1}, [3]int{1, 4, -1}, 1, 4, "Occupation teacher/0000100 Chemist/0000100"},
		{[3]int{1, 4, -1}, [3]int{1, -1, -1}, 1, 0, "Occupation teacher/0000100 Chemist/0000100"},
	} {
		p.do(act{Verb: "move", From: p.at(step.from[0], step.from[1], step.from[2]), At: p.at(step.to[0], step.to[1], step.to[2])})
		if got := row(step.table, step.row); got != step.want {
			t.Fatalf("%v to %v: got %s, want %s", step.from, step.to, got, step.want)
		}
	}
	if got := row(2, 5); !strings.HasPrefix(got, "Children 3/0000100 ") || row(0, 5) != "Children 3/0000000" {
		t.Errorf("the other copy has %s, and the original %s", got, row(0, 5))
	}
}

func TestWhatIsRefusedIsNotSaved(t *testing.T) {
	p := newPerson(t, "Ann", "")
	for _, a := range []act{
		{Verb: "edit", At: p.at(0, 0, 0), Text: "the original"}, {Verb: "edit", At: p.at(1, 0, 0), Text: " "},
		{Verb: "edit", At: p.at(1, 0, 9), Text: "x"}, {Verb: "edit", At: p.at(1, -1, 0), Text: "x"}, {Verb: "delete", At: p.at(1, -2, -1)},
		{Verb: "edit", At: p.at(1, 0, -1), Text: "Died"}, {Verb: "add-row", At: p.at(1, 0, -1), Key: "title", Text: "x"},
		{Verb: "edit", At: p.at(1, 0, 0), Text: strings.Repeat("x", mostBytes+1)}, {Verb: "delete", At: p.at(1, -1, -1)},
		{Verb: "label", At: p.hypothesis(1, 0), Text: "X"}, {Verb: "label", At: p.at(1, 0, 0), Text: "E"},
		{Verb: "mark", At: p.hypothesis(1, 0), Relevant: []string{"Height"}}, {Verb: "mark", At: p.hypothesis(1, 0), Strategies: []string{"luck"}},
		{Verb: "move", From: p.at(0, 0, 7), At: p.at(1, 0, 0)}, {Verb: "move", From: p.at(0, 0, 0), At: p.at(1, -1, -1)}, {Verb: "sing", At: p.at(1, 0, 0)},
	} {
		if status := p.try(a); status != http.StatusBadRequest {
			t.Errorf("%.80v: status %d", a, status)
		}
	}
	if p.name = " "; p.try(act{Verb: "delete", At: p.at(1, 0, 0)}) != http.StatusBadRequest {
		t.Error("an edit without a name is taken")
	}
	if _, err := os.Stat(filepath.Join(p.dir, perturbed.EditsFile)); err == nil {
		t.Error("something was saved")
	}
}

func TestOfPeopleWhoSawOneVersionOnlyOneSaves(t *testing.T) {
	ann := newPerson(t, "Ann", "")
	people, statuses := []*person{ann, newPerson(t, "Bo", ann.dir), newPerson(t, "Cy", ann.dir)}, make([]int, 3)
	var group sync.WaitGroup
	for i, p := range people {
		group.Go(func() { statuses[i] = p.try(act{Verb: "edit", At: p.at(1, 0, 0), Text: p.name}) })
	}
	group.Wait()
	winner := people[slices.Index(statuses, http.StatusOK)]
	if slices.Sort(statuses); !slices.Equal(statuses, []int{200, 409, 409}) || built(ann.dir).Tables["T1A"].Cells[1].Text != winner.name {
		t.Fatalf("statuses %v", statuses)
	}
	later := newPerson(t, "Di", ann.dir)
	later.do(act{Verb: "delete", At: later.at(1, 1, -1)})
	if status := winner.try(act{Verb: "undo", Text: winner.History[0].ID}); status != http.StatusConflict {
		t.Errorf("undoing what another has built on: status %d", status)
	}
}

func TestJoinedFilesConflictUntilSettled(t *testing.T) {
	ann, bo := newPerson(t, "Ann", ""), newPerson(t, "Bo", "")
	ann.do(act{Verb: "label", At: ann.hypothesis(1, 0), Text: "E"})
	bo.do(act{Verb: "label", At: bo.hypothesis(1, 0), Text: "C"})
	path := filepath.Join(ann.dir, perturbed.EditsFile)
	own, theirs := must(os.ReadFile(path)), must(os.ReadFile(filepath.Join(bo.dir, perturbed.EditsFile)))
	must(0, os.WriteFile(path, slices.Concat(theirs, own, own, own[:40]), 0o600)) // With a repeat, and a line that a crash cut.
	if ann.look(); len(ann.Tables[1].Rivals) != 2 || firstLabel(ann.dir) != "" || ann.try(act{Verb: "delete", At: ann.at(1, 0, 0)}) != http.StatusBadRequest {
		t.Fatalf("rivals %v, label %q", ann.Tables[1].Rivals, firstLabel(ann.dir))
	}
	rivals := ann.Tables[1].Rivals
	ann.do(act{Verb: "settle", At: ann.at(1, -1, -1), Text: rivals[slices.IndexFunc(rivals, func(e shownEdit) bool { return e.By == "Ann" })].ID})
	if ann.Tables[1].Rivals != nil || firstLabel(ann.dir) != "E" {
		t.Errorf("rivals %v, label %q", ann.Tables[1].Rivals, firstLabel(ann.dir))
	}
}

func TestANewRunKeepsEdits(t *testing.T) {
	p := newPerson(t, "Ann", "")
	p.do(act{Verb: "label", At: p.hypothesis(1, 0), Text: "C"})
	p.do(act{Verb: "mark", At: p.hypothesis(1, 0), Relevant: []string{"Born"}, Strategies: []string{"table-flip", "new"}})
	before := built(p.dir)
	summary, after := run(t, p.dir, 1), built(p.dir)
	same := func(id string) bool { return before.Tables[id].Premise() == after.Tables[id].Premise() }
	if summary.Spared != 1 || summary.Labelled != 1 || !same("T1A") || !same("T1B") || same("T2A") && same("T2B") {
		t.Errorf("summary %+v", summary)
	}
	p.do(act{Verb: "add-hypothesis", At: p.at(1, -1, -1), Text: "A page that was open goes on."})

	published := must(layouts.Read(filepath.Join(p.dir, perturb.TabPertFolder), dataset.Options{}, "dev"))
	h := perturbed.FromDataset(published)[0].Original.Hypotheses
	if got := fmt.Sprint(published.Layout, h[0].Label, h[0].Relevant, h[0].Strategies, h[1].Label); got != "tabpertC[Born] [table-flip new]" {
		t.Errorf("TabPert's files have %s", got)
	}
}
