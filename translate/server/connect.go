package server

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"time"

	"github.com/sourcegraph/conc/iter"

	"xinfotabs/translate/internal/remote"
)

// ErrWhichModel means that the server has several models and Options named none.
var ErrWhichModel = errors.New("name one")

// A listing is what a server says that it has. Any part may be missing.
type listing struct {
	models []string
	pairs  []pair
}

// A pair is a direction in a server's own codes.
type pair struct{ source, target string }

// A connection is a service at some URLs.
type connection struct {
	client *remote.Client
	listing
	// surveyed is set if a server is known to have been there.
	surveyed bool
	// model is empty if nobody names it.
	model, identity  string
	texts, bytes     int
	totalConcurrency int
}

// connect asks each server what it has. It is enough that one answers, as the others may come up later.
func connect(ctx context.Context, o Options, s service) (*connection, error) {
	if o.Concurrency < 0 || o.Concurrency > MaxConcurrency {
		return nil, fmt.Errorf("the concurrency is %d: give 1 to %d, or 0 for the default", o.Concurrency, MaxConcurrency)
	}
	servers, err := o.servers(s.credentials)
	if err != nil {
		return nil, err
	}
	settings := o.settings(s)
	c := &connection{
		client: remote.NewClient(&cmp.Or(o.Hosts, &Hosts{}).shared, servers, settings),
		model:  o.Model, identity: cmp.Or(o.Identity, servers[0].URL),
		texts: s.texts, bytes: s.bytes, totalConcurrency: settings.Concurrency * len(servers),
	}
	if s.survey == nil {
		return c, nil
	}
	listings, failures := make([]listing, len(servers)), make([]error, len(servers))
	iter.Iterator[remote.Server]{MaxGoroutines: len(servers)}.ForEachIdx(servers, func(i int, server *remote.Server) {
		listings[i], failures[i] = survey(ctx, *server, settings, s)
	})
	if !slices.Contains(failures, nil) {
		return nil, failures[0]
	}
	c.surveyed = true
	for i, found := range listings {
		switch {
		case len(found.models) > 1 && o.Model == "":
			return nil, fmt.Errorf("%s has %d models, such as %s: %w", servers[i].URL, len(found.models), remote.Excerpt(found.models[0]), ErrWhichModel)
		case len(found.models) == 0 || o.Model != "":
		case c.model != "" && c.model != found.models[0]:
			return nil, fmt.Errorf("%s runs %s and another URL runs %s: URLs that share the load must run one model", servers[i].URL, remote.Excerpt(found.models[0]), remote.Excerpt(c.model))
		default:
			c.model = found.models[0]
		}
		c.pairs = append(c.pairs, found.pairs...)
	}
	return c, nil
}

// survey tries only briefly, so that a wrong address is soon reported.
func survey(ctx context.Context, server remote.Server, settings remote.Settings, s service) (found listing, err error) {
	settings.Timeouts, settings.Warn = remote.Timeouts{Fixed: cmp.Or(settings.Timeouts.Fixed, 5*time.Second)}, nil
	client := remote.NewClient(&remote.Hosts{}, []remote.Server{server}, settings)
	_, err = client.Do(ctx, remote.Job{Tries: 4, Attempt: func(call *remote.Call) (err error) {
		found, err = s.survey(call)
		return err
	}})
	if unlisted(err) {
		err = nil
	}
	return found, err
}

// unlisted tells whether a server is up but lists nothing: a proxy may pass on only the calls
// that translate, and a key may be good for only those.
func unlisted(err error) bool {
	failure, ok := errors.AsType[*remote.Failure](err)
	return ok && (failure.Verdict == remote.Garbled || slices.Contains([]int{
		http.StatusBadRequest, http.StatusForbidden, http.StatusNotFound, http.StatusMethodNotAllowed, http.StatusNotImplemented,
	}, failure.Status))
}

// fitting gives how many of n texts, from the first, go into one call: one at least.
func (c *connection) fitting(n, most int, size func(i int) int) int {
	total := 0
	for i := range min(n, most) {
		if total += size(i); total > c.bytes && i > 0 {
			return i
		}
	}
	return min(n, most)
}
