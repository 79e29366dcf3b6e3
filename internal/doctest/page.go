// Package doctest follows a page of the manual as its reader would: it saves the files that the page
// shows, runs its commands, and checks its links. docs/development.md has the rules for a page.
package doctest

import (
	"fmt"
	"os"
	"regexp"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"
)

// A Page is what can be checked in a Markdown file.
type Page struct {
	Path     string
	headings []string
	links    []string
	// spans are the pieces of code within sentences.
	spans  []string
	blocks []block
}

// A block is a block of code.
type block struct {
	language, code string
	// line is where the code starts, and section the number of headings above it.
	line, section int
	// saveAs names the file that the reader is told to save it in, if any.
	saveAs string
}

var (
	saveAs = regexp.MustCompile("(?is)\\bsave\\b[^.]*\\bas\\s+`([^`]+)`:\\s*$")
	notRun = regexp.MustCompile(`^# Not run by the tests: \S`)
)

// Read parses a page as GitHub does.
func Read(path string) (*Page, error) {
	source, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	page := &Page{Path: path}
	document := goldmark.New(goldmark.WithExtensions(extension.Table)).Parser().Parse(text.NewReader(source))
	return page, ast.Walk(document, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if entering {
			page.add(node, source)
		}
		return ast.WalkContinue, nil
	})
}

func (p *Page) add(node ast.Node, source []byte) {
	switch node := node.(type) {
	case *ast.Heading:
		p.headings = append(p.headings, plainText(node, source))
	case *ast.Link:
		p.links = append(p.links, string(node.Destination))
	case *ast.Image:
		p.links = append(p.links, string(node.Destination))
	case *ast.CodeSpan:
		p.spans = append(p.spans, plainText(node, source))
	case *ast.FencedCodeBlock:
		p.addBlock(node, string(node.Language(source)), source)
	case *ast.CodeBlock, *ast.HTMLBlock:
		p.addBlock(node, "", source)
	}
}

func (p *Page) addBlock(node ast.Node, language string, source []byte) {
	b := block{language: language, code: string(node.Lines().Value(source)), section: len(p.headings)}
	if node.Lines().Len() > 0 {
		b.line = 1 + strings.Count(string(source[:node.Lines().At(0).Start]), "\n")
	}
	if paragraph, ok := node.PreviousSibling().(*ast.Paragraph); ok {
		if name := saveAs.FindSubmatch(paragraph.Lines().Value(source)); name != nil {
			b.saveAs = string(name[1])
		}
	}
	p.blocks = append(p.blocks, b)
}

func plainText(node ast.Node, source []byte) (plain string) {
	if leaf, ok := node.(*ast.Text); ok {
		return string(leaf.Value(source))
	}
	for child := node.FirstChild(); child != nil; child = child.NextSibling() {
		plain += plainText(child, source)
	}
	return plain
}

// NotRun counts the blocks that are marked as not run by the tests.
func (p *Page) NotRun() (count int) {
	for _, b := range p.blocks {
		if notRun.MatchString(b.code) {
			count++
		}
	}
	return count
}

func (p *Page) fault(b block, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s, the block at line %d: %w", p.Path, b.line, err)
}
