package server

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"os"
	"slices"
	"strings"
	"time"

	"xinfotabs/langs"
	"xinfotabs/translate"
	"xinfotabs/translate/internal/remote"
)

// MaxConcurrency is the most that Options.Concurrency may be.
const MaxConcurrency = remote.MaxConcurrency

// Options say which servers to use, and for what.
type Options struct {
	// Kind is one of Kinds, or of EmbedderKinds.
	Kind string
	// URLs share the load and cover for each other, so they must run the same model.
	URLs []string
	// Identity stands for the URLs in the signature. It is the least of them by default.
	Identity string
	// Model may be empty if the server has only one, or chooses its own.
	Model string
	// KeyEnv names a variable with the key of every URL. Without it, a URL gets
	// its provider's usual variable only if that is meant for its host.
	KeyEnv   string
	From, To langs.Language
	// Vouched makes Open give ErrDirection unless the server is known to have the direction.
	Vouched bool

	// Concurrency is the most calls at once to each URL. It and Timeout have defaults for each kind.
	Concurrency int
	Timeout     time.Duration
	// Warn hears of trouble that the work survives, once for each kind, and on any goroutine.
	// It, Meter and Hosts may be nil.
	Warn  func(string)
	Meter *translate.Meter
	Hosts *Hosts
}

// Hosts makes all that is opened with it share each URL's limits. The zero value is ready to use.
type Hosts struct{ shared remote.Hosts }

// A credential is a variable that holds a key, which is meant for the URLs that the variable
// homeEnv lists, or if that is unset for the provider's own.
type credential struct{ keyEnv, homeEnv, home string }

func (c credential) isFor(address string) bool {
	server, _ := url.Parse(address) // BaseURL has checked it.
	return slices.ContainsFunc(strings.Split(cmp.Or(os.Getenv(c.homeEnv), c.home), ","), func(home string) bool {
		meant, err := url.Parse(strings.TrimSpace(home))
		return err == nil && server.Scheme == meant.Scheme && strings.EqualFold(server.Host, meant.Host)
	})
}

func (o Options) server(address string, credentials []credential) (remote.Server, error) {
	address, err := translate.BaseURL(address)
	if err != nil {
		return remote.Server{}, err
	}
	s := remote.Server{URL: address, KeyAdvice: "no key was sent: name the variable that holds it as key_env in a config file"}
	if o.KeyEnv != "" {
		// The name is not repeated, in case the key itself was written there.
		if s.Key, s.KeyAdvice = strings.TrimSpace(os.Getenv(o.KeyEnv)), "check the key that key_env names"; s.Key == "" {
			err = fmt.Errorf("the environment variable that key_env names is empty: set it to the key of %s", address)
		}
		return s, err
	}
	for _, c := range slices.Backward(credentials) {
		if key := strings.TrimSpace(os.Getenv(c.keyEnv)); key != "" && c.isFor(address) {
			s.Key, s.KeyAdvice = key, "check the key in "+c.keyEnv
			break
		}
		s.KeyAdvice = "no key was sent: set " + c.keyEnv
		if !c.isFor(address) {
			s.KeyAdvice += fmt.Sprintf(", and %s=%s to say that it is for this server", c.homeEnv, address)
		}
	}
	return s, nil
}

func (o Options) servers(credentials []credential) (servers []remote.Server, err error) {
	if len(o.URLs) == 0 {
		return nil, errors.New("no server is named: give its URL")
	}
	for _, address := range slices.Compact(slices.Sorted(slices.Values(o.URLs))) {
		s, err := o.server(address, credentials)
		if err != nil {
			return nil, err
		}
		servers = append(servers, s)
	}
	return servers, nil
}

func (o Options) settings(s service) remote.Settings {
	s.timeouts.Fixed = o.Timeout
	return remote.Settings{
		Rules: s.rules, KeyHeader: s.keyHeader, Unit: cmp.Or(s.unit, translate.Characters), Meter: o.Meter,
		Concurrency: cmp.Or(o.Concurrency, s.concurrency), Timeouts: s.timeouts, Warn: o.Warn,
	}
}
