package fetch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"mime"
	"net/http"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"xinfotabs/internal/archive"
	"xinfotabs/internal/records"
)

var errTooLarge = errors.New("it is larger than the limit of 2 GiB: download it yourself, and give the file")

func (l *Local) download(ctx context.Context, input string) error {
	address, err := url.Parse(input)
	if err != nil {
		return errors.New("the dataset's URL is malformed: give one such as https://example.org/data.zip")
	}
	// A password or a signed query stays out of messages.
	l.name = (&url.URL{Scheme: address.Scheme, Host: address.Host, Path: address.Path}).String()
	if address.Scheme != "https" {
		return fmt.Errorf("%s is not an https URL: give one, or download the file and give its path", l.name)
	}
	err = Get(ctx, input, func(response *http.Response) (err error) {
		l.Path, err = save(address, response, l.temp)
		return err
	})
	if err != nil {
		return fmt.Errorf("cannot download %s: %w", l.name, err)
	}
	l.root = l.Path
	return nil
}

func save(address *url.URL, response *http.Response, dir string) (string, error) {
	if response.ContentLength > maxBytes {
		return "", errTooLarge
	}
	name, err := fileName(address, response)
	if err != nil {
		return "", err
	}
	file, err := os.Create(filepath.Join(dir, name))
	if err != nil {
		return "", err
	}
	size, err := io.Copy(file, io.LimitReader(response.Body, maxBytes+1))
	if size > maxBytes {
		err = errTooLarge
	}
	return file.Name(), cmp.Or(err, file.Close())
}

// fileName gives a name whose extension says how to read the file.
func fileName(address *url.URL, response *http.Response) (string, error) {
	_, disposition, _ := mime.ParseMediaType(response.Header.Get("Content-Disposition"))
	kind, _, _ := mime.ParseMediaType(response.Header.Get("Content-Type"))
	byKind := map[string]string{"application/zip": "data.zip", "application/gzip": "data.tar.gz", "application/x-tar": "data.tar", "text/csv": "data.csv", "application/json": "data.json"}
	for _, name := range []string{address.Path, disposition["filename"], response.Request.URL.Path, byKind[kind]} {
		name = path.Base(strings.ReplaceAll(name, `\`, "/"))
		ext := strings.ToLower(path.Ext(name))
		page := ext == ".html" || ext == ".htm"
		if kind == "text/html" && !page {
			continue
		}
		if filepath.IsLocal(name) && (page || archive.Is(name) || records.Supported(name) || slices.Contains([]string{".xml", ".txt"}, ext)) {
			return name, nil
		}
	}
	return "", fmt.Errorf("it gives %q, not a data file or an archive: use the link to the raw file, or download it and give its path", kind)
}
