package doctest

import (
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// CheckLinks finds the relative links that lead to no file, or to no heading in it.
func (p *Page) CheckLinks() error {
	var faults []error
	for _, link := range p.links {
		if err := p.checkLink(link); err != nil {
			faults = append(faults, fmt.Errorf("%s, the link %s: %w", p.Path, link, err))
		}
	}
	return errors.Join(faults...)
}

func (p *Page) checkLink(link string) error {
	address, err := url.Parse(link)
	if err != nil || address.IsAbs() {
		return err
	}
	path := p.Path
	if address.Path != "" {
		path = filepath.Join(filepath.Dir(p.Path), address.Path)
	}
	if _, err := os.Stat(path); err != nil || address.Fragment == "" {
		return err
	}
	target, err := Read(path)
	if err != nil {
		return err
	}
	if !slices.ContainsFunc(target.headings, func(heading string) bool { return anchor(heading) == address.Fragment }) {
		return errors.New("no heading has that anchor")
	}
	return nil
}

var notInAnchor = regexp.MustCompile(`[^\pL\pN _-]`)

// anchor follows GitHub's rule.
func anchor(heading string) string {
	return strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(heading), ""), " ", "-")
}
