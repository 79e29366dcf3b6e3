//go:build external

package audit_test

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"xinfotabs/internal/audit/desk"
	"xinfotabs/internal/build"
	"xinfotabs/internal/build/corrections/correctionstest"
	"xinfotabs/internal/build/output"
	"xinfotabs/internal/dataset"
	"xinfotabs/internal/lineup"
	"xinfotabs/internal/listen"
	"xinfotabs/internal/progress"
	"xinfotabs/internal/webapp/browsertest"
	"xinfotabs/langs"
	"xinfotabs/translate/translatetest"
)

// start serves a folder as the command does.
func start(t *testing.T, dir, address string) (url string, stop func()) {
	listener, handler := must(listen.Open(address)), serve(t, dir).handler
	ctx, cancel := context.WithCancel(context.Background())
	var serving sync.WaitGroup
	serving.Go(func() { _ = listener.Serve(ctx, handler) })
	stop = func() { cancel(); serving.Wait() }
	t.Cleanup(stop)
	return listener.URL(), stop
}

// buildSample uses a server whose words end in a mark, which stands for its model.
func buildSample(t *testing.T, dir, mark string, during func(), splits ...string) {
	server := translatetest.NewServer(t)
	server.Translate = func(text, _ string) string { return translatetest.Pseudo(text, mark) }
	during = sync.OnceFunc(during)
	server.Intercept = func(http.ResponseWriter, *http.Request) bool { during(); return false }
	options := build.Options{
		Dataset: "../../testdata/sample", Out: dir, From: langs.English, To: []langs.Language{langs.MustParse("pt")}, Splits: splits,
		Models: lineup.Options{Backends: []string{"easynmt=" + server.URL}, Tagger: "none"},
	}
	must(build.Run(t.Context(), options, progress.New(io.Discard)))
}

func TestCorrectionsMadeInChromiumReachTheParquet(t *testing.T) {
	dir, tab := filepath.Join(t.TempDir(), "out"), browsertest.Start(t)
	buildSample(t, dir, "a", func() {}, "dev")
	url, stop := start(t, dir, "127.0.0.1:0")

	tab.Go(url + "/?kind=key")
	tab.Sees("#translation", "_a")
	tab.Keys("/born" + kb.Enter)
	tab.Wait(`location.search.includes("q=born") && /^(Born)+$/.test([...document.querySelectorAll("#list .from")].map((e) => e.textContent).join(""))`)
	tab.Sees("#source", "Born")
	fixEverywhere := func(keys, text string) {
		tab.Keys(keys)
		tab.Sees(".touches .now", text)
		tab.Keys(kb.Enter)
		tab.Wait(`!document.querySelector("dialog") && document.querySelector("#list .done")`)
		tab.Sees("#translation", text)
	}
	fixEverywhere("fErrado", "Errado")
	tab.Keys("u")
	tab.Sees("#translation", "Born_a")
	tab.Wait(`!document.querySelector("#list .done")`)
	fixEverywhere("e"+strings.Repeat(kb.Backspace, len("Born_a"))+"Nascimento"+kb.Enter, "Nascimento")

	tab.Go(url + "/?q=T1:title")
	tab.Sees("#translation", "Marta")
	tab.Keys("e!" + kb.Enter)
	tab.Sees(".touches .now", "!")
	tab.Keys("Um nome")
	tab.Click(`dialog [value="here"]`)
	tab.Sees("#translation", "Um nome")

	tab.Go(url + "/?q=dev:T1:2")
	tab.Sees("#source", "no children")
	tab.Keys("x")
	tab.Sees(".item header", "excluded")

	tab.Go(url + "/?q=T1:r5c1")
	tab.Sees("#source", "3")
	tab.Keys("e" + kb.Backspace + "4" + kb.Enter)
	tab.Sees(".buttons .primary", "Save anyway")
	tab.Sees("#doubts", "number")
	tab.Keys(kb.Backspace + "3 filhos" + kb.Enter)
	tab.Sees(".entries", "ana wrote")

	tab.Go(url + "/?view=rate")
	for n, key := range "ynyy" {
		tab.Sees("#rated", fmt.Sprint(n, " of 6"))
		tab.Keys(string(key))
	}
	tab.Sees("#rated", "4 of 6")

	stop()
	tab.Sees("#notice", "does not answer")
	start(t, dir, strings.TrimPrefix(url, "http://"))
	tab.Go(url + "/?view=progress")
	tab.Sees(`[aria-label="Human score"] b`, "75")
	tab.Click("#rewrite")
	tab.Wait(`document.querySelector("#rewrite").hidden`)
	holds := func(want map[string]string) {
		t.Helper()
		for _, row := range must(output.ReadSegments(dir, "pt")) {
			if text, ok := want[row.ID]; ok && row.Translation != text || row.Source == "Born" && row.Translation != "Nascimento" {
				t.Errorf("the Parquet has %q for %s", row.Translation, row.ID)
			}
		}
		dev := must(must(output.ReadManifest(dir)).ReadLanguage(dir, "pt")).Only([]string{"dev"})
		if examples := dev.Splits[0].Examples; examples[1].ID != "dev:T1:3" || dev.Tables["T1"].Cells[0].Text != "Nascimento" {
			t.Errorf("the split has %+v", dev)
		}
	}
	holds(map[string]string{"T1:r5c1": "3 filhos", "T1:r1c0": "Died_a"})

	tab.Go(url + "/?q=T1:r1c0")
	tab.Sees("#translation", "Died_a")
	other := serve(t, dir)
	buildSample(t, dir, "b", func() { other.decide("pt", "T1:r2c0", desk.Decision{Action: "edit", Text: "Profissão"}) }, "dev", "train")
	tab.Sees("#translation", "Died_b")
	holds(map[string]string{"T1:r5c1": "3 filhos", "T1:r1c0": "Died_b", "T1:r2c0": "Profissão"})
}

func TestThePageShowsTextAsItIs(t *testing.T) {
	const markup = `<img src=x onerror="document.title='run'"> & <b>bold</b>`
	dir, data, tab := t.TempDir(), correctionstest.Chicagos(), browsertest.Start(t)
	grid := dataset.Grid([][]string{{"Boxer", "Record"}, {markup, "17-1-0"}}, 1)
	grid.ID, grid.Title, grid.Category = "T3", markup, markup
	data.Tables["T3"] = grid
	correctionstest.Publish(t, dir, data, []string{"ar"}, func(_ string, row *output.Segment) { row.Translation = "سجل " + row.Source })
	url, _ := start(t, dir, "127.0.0.1:0")

	tab.Go(url + "/?id=T3:r1c1")
	tab.Sees(`[dir="rtl"] > .grid tr + tr td`, markup)
	tab.Wait(`!document.querySelector("main img, main b")`)
	tab.Wait(`((text) => {
		const left = (node, at) => ((range) => (range.setStart(node, at), range.setEnd(node, at + 1), range.getBoundingClientRect().left))(new Range());
		const [word, score] = [text.firstChild, text.querySelector("bdi").firstChild];
		return left(score, 0) < left(score, 3) && left(score, 3) < left(score, 5) && left(score, 5) < left(word, 2) && left(word, 2) < left(word, 0);
	})(document.querySelector("#translation .text"))`)

	// Another person saves first. What was typed stays, and replaces their text only on a second Enter.
	other := serve(t, dir)
	tab.Keys("e" + strings.Repeat(kb.Backspace, 3) + "1-0 ف")
	tab.Wait(`document.querySelector("#editor").value === "سجل \u206617-1-0\u2069 ف"`)
	other.decide("ar", "T3:r1c1", desk.Decision{Action: "edit", Text: "غيره 17-1-0"})
	tab.Keys(kb.Enter)
	tab.Sees("#crossed", "غيره")
	tab.Keys(kb.Enter)
	tab.Wait(`!document.querySelector("#editor")`)
	if got := other.item("ar", "T3:r1c1").Translation; got != "سجل 17-1-0 ف" {
		t.Errorf("it saved %+q", got)
	}
}

func TestWhatIsTypedBeforeTheEditorOpensIsNoCommand(t *testing.T) {
	dir, tab := chicagos(t).dir, browsertest.Start(t)
	url, _ := start(t, dir, "127.0.0.1:0")
	tab.Go(url + "/?kind=title")
	tab.Sees("#translation", "EVANSTON")
	tab.Wait(`((fetch) => {
		const held = new Promise((resolve) => (window.release = resolve));
		return (window.fetch = (...args) => held.then(() => fetch(...args)));
	})(fetch)`)
	tab.Keys("je aux")
	tab.Wait(`release() ?? true`)
	tab.Wait(`document.querySelector("#editor")?.value === "CHICAGO aux"`)
}

func TestAnUnsavedEditOutlastsEveryWayOut(t *testing.T) {
	dir, tab := chicagos(t).dir, browsertest.Start(t)
	url, _ := start(t, dir, "127.0.0.1:0")
	tab.Go(url + "/?view=history")
	tab.Click("nav a")
	tab.Sees("#translation", "")
	tab.Keys("e typed")
	const typed = `document.querySelector("#editor")?.value.endsWith(" typed")`
	tab.Wait(typed + ` && (window.before = location.search + document.querySelector("#lang").value)`)
	const choose = `((menu) => (menu.value = %q, menu.dispatchEvent(new Event("change"))))(document.querySelector(%q))`
	for _, way := range []string{
		`document.querySelector("nav a:last-child").click()`, `history.back()`,
		fmt.Sprintf(choose, "cause", "[name=group]"), fmt.Sprintf(choose, "all", "#lang"),
	} {
		tab.Wait(`(document.querySelector("#toast").textContent = "", ` + way + `, true)`)
		tab.Sees("#toast", "Save your edit")
		tab.Wait(typed + ` && before === location.search + document.querySelector("#lang").value`)
	}
	const mayReload = `dispatchEvent(new Event("beforeunload", { cancelable: true }))`
	tab.Wait("!" + mayReload)
	tab.Keys(kb.Escape + "ca comment")
	tab.Wait(`document.querySelector("dialog input")?.value === "a comment" && !` + mayReload)
	tab.Keys(kb.Escape)
	tab.Wait(`!document.querySelector("dialog") && ` + mayReload)
	tab.Wait(`(history.back(), true)`)
	tab.Wait(`location.search === "?view=history" && !document.querySelector(".queue")`)
}
