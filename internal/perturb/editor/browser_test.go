//go:build external

package editor

import (
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"xinfotabs/internal/webapp/browsertest"
)

func TestInChromium(t *testing.T) {
	other := newPerson(t, "Bo", "")
	server := httptest.NewServer(must(Open(other.dir, "Ann")).Handler())
	t.Cleanup(server.Close)
	tab := browsertest.Start(t)
	const a, b, closed = `[data-copy="T1A"] `, `[data-copy="T1B"] `, `!document.querySelector("dialog")`
	fill := func(keys, text string) {
		t.Helper()
		tab.Keys(keys)
		tab.Wait(`document.activeElement.closest("dialog")`)
		tab.Keys(text + kb.Enter)
		tab.Wait(closed)
	}
	onDisk := func(id, text string) {
		t.Helper()
		if premise := built(other.dir).Tables[id].Premise(); !strings.Contains(premise, text) {
			t.Fatalf("%s is %s, want %q in it", id, premise, text)
		}
	}
	tab.Go(server.URL + "?table=T1")
	tab.Sees(".selected", "Marta Velden")

	// By keyboard alone. Markup stays text.
	const markup = `<img src=x> & "so"`
	fill(kb.ArrowDown+kb.ArrowDown+kb.Enter, markup)
	tab.Sees(a+".selected", markup)
	onDisk("T1A", "Born: "+markup+";")
	fill("a", "Delft")
	fill("r", "Height\t2 m")
	onDisk("T1A", markup+", Delft; Height: 2 m; Died")
	fill(kb.Enter, "Stature")
	tab.Keys("x" + kb.ArrowRight + "v")
	tab.Sees(b+".selected", "Stature")
	onDisk("T1B", "; Stature: 2 m;")
	tab.Keys("u")
	tab.Sees(a, "Stature")
	tab.Click(a + `[data-key="Stature"] .key`)
	tab.Keys("d")
	tab.Sees("#toast", "deleted the row Stature")
	onDisk("T1A", "Delft; Died")

	// Keys that are typed faster than they are saved.
	tab.Keys("n1nyn3")
	tab.Sees(a, "all labelled")
	fill("m", " ")
	tab.Sees(a+".selected", "rests on Born")
	fill("w", "She was tall.")
	tab.Sees(a+".selected", "no label")
	if e := built(other.dir).Splits[0].Examples; e[0].Label+e[1].Label+e[2].Label != "CCN" || e[3].Hypothesis != "She was tall." || !e[3].Unlabelled {
		t.Fatalf("the examples are %v", e[:4])
	}

	// By mouse. Headless Chromium starts no drag of its own, so its events are sent.
	tab.Click(b + ".hypothesis button")
	tab.Sees(b, "2 to label")
	browsertest.Run(tab, chromedp.Evaluate[bool](`for (const [kind, at] of [["dragstart", '.original [data-key="Occupation"] .value'], ["drop", '`+b+`.key'], ["dragend", ".original .value"]])
		document.querySelector(at).dispatchEvent(new DragEvent(kind, {bubbles: true, cancelable: true})); true`))
	tab.Sees(b, "3 to label")
	onDisk("T1B", "Born: Chemist, ")

	// Someone else gets in first. What was typed stays, and their edit shows.
	tab.Click(a + ".value")
	tab.Keys(kb.Enter)
	tab.Wait(`document.activeElement.closest("dialog")`)
	other.look()
	other.do(act{Verb: "edit", At: other.at(1, 0, 0), Text: "Bo's"})
	tab.Keys("Ann's" + kb.Enter)
	tab.Sees("dialog .fault", "in the meantime")
	tab.Wait(`document.querySelector("textarea").value === "Ann's"`)
	tab.Keys(kb.Escape)
	tab.Wait(closed)
	tab.Sees(a+".value", "Bo's")
	onDisk("T1A", "Born: Bo's")
	tab.Keys("h")
	tab.Click("dialog td button")
	tab.Sees(a+".value", markup)

	tab.Wait(closed)
	tab.Keys("]")
	tab.Sees(".original", "Nora Quill")
	browsertest.Run(tab, chromedp.Reload())
	tab.Sees(".original", "Nora Quill")
	tab.Sees("#progress", "3 of ")
}
