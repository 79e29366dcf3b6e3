// Package republish writes a finished build's files anew, with its corrections and without a model.
package republish

import (
	"context"
	"errors"

	"xinfotabs/internal/build/corrections"
	"xinfotabs/internal/build/folder"
	"xinfotabs/internal/build/report"
)

// Run rewrites every language, the card and the manifest. change, unless nil, may first alter
// the folder's manifest. Each file is replaced whole and keeps the machine's work, so a run that
// is killed loses nothing.
func Run(ctx context.Context, dir string, change func(*corrections.Folder) error) error {
	return rewrite(ctx, dir, dir, change, func() error { return nil })
}

// Staged is Run for a caller that has claimed the folder. All files are replaced together, so
// that a change to the manifest reaches every language or none.
func Staged(ctx context.Context, claim *folder.Claim, dir string, change func(*corrections.Folder) error) error {
	return rewrite(ctx, dir, claim.Staging(), change, claim.Publish)
}

func rewrite(ctx context.Context, dir, out string, change func(*corrections.Folder) error, publish func() error) (err error) {
	unlock, err := corrections.Lock(ctx, dir)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, unlock()) }()
	f, err := corrections.Open(dir)
	if err == nil && change != nil {
		err = change(f)
	}
	if err != nil {
		return err
	}
	card := report.New(f.Manifest)
	err = f.Each(ctx, f.Manifest.Tags(), func(language corrections.Language) error {
		card.Add(language)
		return language.Write(out)
	})
	if err != nil {
		return err
	}
	if err := card.Publish(f, out); err != nil {
		return err
	}
	if err := f.Manifest.Write(out); err != nil {
		return err
	}
	return publish()
}
