package server

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"sync/atomic"

	"xinfotabs/langs"
	"xinfotabs/translate"
)

type backend struct {
	*connection
	longest             int
	spell               speller
	polyglot, takesBeam bool
	options             Options
	codes               pair
	protocol            protocol
	info                translate.Info

	// batchLimit falls when a server turns out to take fewer texts than its kind does.
	batchLimit atomic.Int64
	// answers counts good replies, and wariness the batches still to be asked twice.
	answers, wariness atomic.Int64
	warned            atomic.Bool
}

// Open checks that a server answers and has the direction, if its protocol can tell for free.
// It translates nothing.
func Open(ctx context.Context, options Options) (translate.Backend, error) {
	if providers[options.Kind] == nil {
		return nil, fmt.Errorf("unknown kind of server %q: use one of %s", options.Kind, strings.Join(Kinds(), ", "))
	}
	if err := langs.CheckDirection(options.From, options.To); err != nil {
		return nil, err
	}
	p := providers[options.Kind]()
	c, err := connect(ctx, options, p.service)
	if err != nil {
		return nil, err
	}
	b := &backend{connection: c, longest: p.longest, spell: p.spell, polyglot: p.polyglot, takesBeam: p.TakesBeam, options: options}
	if p.adapt != nil {
		p.adapt(b)
	}
	if b.codes, err = b.direction(options); err != nil {
		return nil, err
	}
	b.batchLimit.Store(int64(c.texts))
	b.info = translate.Info{
		Model:     cmp.Or(c.model, options.Kind),
		Signature: fmt.Sprintf("%s v%d|%s|%s|%s>%s", options.Kind, wireVersion, c.identity, c.model, options.From.AsSource(), options.To),
		Unit:      c.client.Unit, BatchSize: c.texts, Concurrency: c.totalConcurrency,
	}
	b.protocol = p.wire(b)
	_, b.info.ReadsContext = b.protocol.(*chat)
	return b, nil
}

// wireVersion changes with a prompt or an option that is sent, so that stored translations are made again.
const wireVersion = 2

func (b *backend) Info() translate.Info { return b.info }

// Close has nothing to free: idle connections are shared, and end by themselves.
func (*backend) Close() error { return nil }

// An item is a request with the place for its result.
type item struct {
	translate.Request
	result *translate.Result
}

// Translate makes as few calls as the limits allow, one after the other.
func (b *backend) Translate(ctx context.Context, batch []translate.Request) ([]translate.Result, error) {
	results := make([]translate.Result, len(batch))
	var items []item
	for i, request := range batch {
		switch {
		case strings.TrimSpace(request.Text) == "":
		case b.longest > 0 && len(request.Text) > b.longest:
			results[i].Err = fmt.Errorf("the text has %d bytes, and %s takes %d at most", len(request.Text), b.options.Kind, b.longest)
		default:
			results[i].Err = translate.ErrUnfinished
			items = append(items, item{request, &results[i]})
		}
	}
	for _, group := range b.byBeam(items) {
		for len(group) > 0 {
			n := b.fitting(len(group), int(b.batchLimit.Load()), func(i int) int { return len(group[i].Text) })
			if err := b.settle(ctx, group[:n]); err != nil {
				return results, err
			}
			group = group[n:]
		}
	}
	return results, nil
}

// byBeam parts items that cannot share a call, which has one beam width.
func (b *backend) byBeam(items []item) map[int][]item {
	groups := map[int][]item{}
	for _, it := range items {
		if !b.takesBeam {
			it.Search.Beam = 0
		}
		groups[it.Search.Beam] = append(groups[it.Search.Beam], it)
	}
	return groups
}
