package infobox

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// A passage is one text as a reader of the page sees it, and the nodes that it is spread over.
type passage struct {
	text  string
	nodes []*html.Node
}

var undisplayed = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)\bdisplay\s*:\s*none`) })

// isAside tells what is no part of a table's text: what is hidden, and the marks of footnotes.
func isAside(n *html.Node) bool {
	return n.DataAtom == atom.Style || n.DataAtom == atom.Script || n.DataAtom == atom.Template || n.DataAtom == atom.Noscript ||
		hasClass(n, "reference", "mw-ref", "mw-editsection", "navbar", "sortkey", "geo-nondefault", "geo-multi-punct", "Inline-Template") ||
		slices.ContainsFunc(n.Attr, func(a html.Attribute) bool {
			return a.Key == "hidden" || a.Key == "style" && undisplayed().MatchString(a.Val)
		})
}

func hasClass(n *html.Node, classes ...string) bool {
	return slices.ContainsFunc(n.Attr, func(a html.Attribute) bool {
		return a.Key == "class" && slices.ContainsFunc(strings.Fields(a.Val), func(class string) bool { return slices.Contains(classes, class) })
	})
}

func breaksLine(n *html.Node) bool {
	switch n.DataAtom {
	case atom.Br, atom.Li, atom.P, atom.Hr, atom.Dd, atom.Dt, atom.Ul, atom.Ol, atom.Center, atom.Table:
		return true
	}
	return n.DataAtom == atom.Div && !slices.ContainsFunc(n.Attr, func(a html.Attribute) bool { return a.Key == "style" && inline().MatchString(a.Val) })
}

var inline = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)\bdisplay\s*:\s*inline`) })

// longestJoined keeps the joining of lines from taking quadratic time.
const longestJoined = 1000

// items gives a cell's lines and list items. A line in brackets belongs to the one before. A table in it is left to be read as rows.
func items(cell *html.Node) (found []passage) {
	var text strings.Builder
	var nodes []*html.Node
	flush := func() {
		line := strings.Join(strings.Fields(invisible.Replace(text.String())), " ")
		if last := len(found) - 1; last >= 0 && strings.HasPrefix(line, "(") && strings.IndexByte(line, ')') == len(line)-1 && len(found[last].text) < longestJoined {
			found[last] = passage{found[last].text + " " + line, append(found[last].nodes, nodes...)}
		} else if line != "" {
			found = append(found, passage{line, nodes})
		}
		text.Reset()
		nodes = nil
	}
	var walk func(parent *html.Node)
	walk = func(parent *html.Node) {
		for n := range parent.ChildNodes() {
			switch {
			case n.Type == html.TextNode:
				text.WriteString(shown(n))
				nodes = append(nodes, n)
			case isAside(n):
			case breaksLine(n):
				if flush(); !isTable(n) {
					walk(n)
				}
				flush()
			default:
				walk(n)
			}
		}
	}
	walk(cell)
	flush()
	return found
}

// shown raises the digits of a superscript, or km² and 10⁶ would read as km2 and 106. A lone letter
// there marks a footnote, and is put in brackets to keep it off its word.
func shown(text *html.Node) string {
	switch {
	case text.Parent.DataAtom != atom.Sup:
	case strings.Trim(text.Data, "0123456789+-−") == "":
		return raised.Replace(text.Data)
	case len(text.Data) == 1 && unicode.IsLetter(rune(text.Data[0])):
		return "[" + text.Data + "]"
	}
	return text.Data
}

var raised = strings.NewReplacer("0", "⁰", "1", "¹", "2", "²", "3", "³", "4", "⁴", "5", "⁵", "6", "⁶", "7", "⁷", "8", "⁸", "9", "⁹", "+", "⁺", "-", "⁻", "−", "⁻")

var invisible = strings.NewReplacer("\u200b", "", "\ufeff", "", "\u00ad", "")

// whole gives a title or a key as one line, without the bullet that indents it.
func whole(cell *html.Node) (joined passage) {
	var lines []string
	for _, item := range items(cell) {
		lines, joined.nodes = append(lines, item.text), append(joined.nodes, item.nodes...)
	}
	joined.text = strings.TrimLeft(strings.Join(lines, " "), "• ")
	return joined
}

// replace puts a text in the node that held most of the passage, and tells whether that changed anything.
func (p passage) replace(text string) bool {
	if text == p.text || p.nodes == nil {
		return false
	}
	home := slices.MaxFunc(p.nodes, func(a, b *html.Node) int { return len(strings.TrimSpace(a.Data)) - len(strings.TrimSpace(b.Data)) })
	for _, node := range p.nodes {
		node.Data = ""
	}
	home.Data = text
	return true
}
