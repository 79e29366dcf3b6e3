package main

import (
	"cmp"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"xinfotabs/internal/audit"
	"xinfotabs/internal/audit/desk"
	"xinfotabs/internal/build/republish"
	"xinfotabs/internal/dataset/perturbed"
	"xinfotabs/internal/listen"
	"xinfotabs/internal/perturb/editor"
	"xinfotabs/internal/progress"
)

type auditFlags struct {
	cmd                             *cobra.Command
	server                          audit.Server
	address                         *string
	dir, exported, filter, imported string
	rewrite                         bool
}

func auditCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "audit DIR",
		Short: "Review and correct a build, in a web page or offline",
		Long: `Serve a page on which to review and correct a build. Decisions go to DIR/corrections.jsonl. For a
folder that perturb wrote, the page is the editor of its copies. Any address but loopback needs a
secret in ` + listen.TokenVariable + `, which the browser asks for as a password.`,
		Example: `  xinfotabs audit out
  xinfotabs audit out --export review.xlsx --filter 'lang=de&min=0.5'
  xinfotabs audit out --import review.xlsx --as Maria`,
	}
	takes(cmd, "DIR")
	a, flags := &auditFlags{cmd: cmd}, cmd.Flags()
	a.address, a.server.Sample.Size = addListenFlag(cmd, "127.0.0.1:7340"), 500
	flags.StringVar(&a.server.Reviewer, "as", "", "the reviewer's `NAME` (default your user's, but with a token each person gives their own)")
	flags.Var(positive(&a.server.Sample.Size), "sample", "segments of each language to rate for the human score")
	addSeedFlag(cmd, &a.server.Sample.Seed, "sample")
	section(cmd, "Instead of serving", func(flags *pflag.FlagSet) {
		flags.StringVar(&a.exported, "export", "", "write the queue to this .xlsx, .csv, .tsv or .xlf `FILE`")
		flags.StringVar(&a.filter, "filter", "", "what to export: the page's address, or a `QUERY` like it (default all that is open)")
		flags.StringVar(&a.imported, "import", "", "save the decisions in this reviewed `FILE`")
		flags.BoolVar(&a.rewrite, "rewrite", false, "write the corrections into the Parquet files")
	})

	return does(cmd, func(args []string, display *progress.Display) (result, error) {
		if err := a.check(); err != nil {
			return nil, err
		}
		a.dir, a.server.Reviewer = args[0], cmp.Or(a.server.Reviewer, audit.DefaultReviewer(a.imported == ""))
		if perturbed.Is(a.dir) {
			return a.editCopies(display)
		}
		return a.review(display)
	})
}

// check refuses the flags that are not for what this run does.
func (a *auditFlags) check() error {
	others := func(mode string, own ...string) error {
		all := []string{"listen", "as", "sample", "seed", "export", "filter", "import", "rewrite"}
		return refuse(a.cmd, "does not go with --"+mode+": leave one out", slices.DeleteFunc(all, func(name string) bool { return name == mode || slices.Contains(own, name) })...)
	}
	switch {
	case a.exported != "":
		return others("export", "filter")
	case a.imported != "":
		return others("import", "as")
	case a.rewrite:
		return others("rewrite")
	}
	return refuse(a.cmd, "goes with --export: add that, or leave it out", "filter")
}

func (a *auditFlags) review(display *progress.Display) (_ result, err error) {
	if a.rewrite {
		defer display.Start("rewriting "+a.dir, 0, "").Done()
		return written{a.dir}, republish.Run(a.cmd.Context(), a.dir, nil)
	}
	task := display.Start("reading "+a.dir, 0, "")
	a.server.Desk, err = desk.Open(a.dir)
	if task.Done(); err != nil {
		return nil, err
	}
	switch ctx := a.cmd.Context(); {
	case a.exported != "":
		return audit.Export(a.server.Desk, a.filter, a.exported, display)
	case a.imported != "":
		return audit.Import(ctx, a.server.Desk, a.server.Reviewer, a.imported, display)
	}
	listener, err := listen.Open(*a.address)
	if err != nil {
		return nil, err
	}
	go a.server.Desk.Warm()
	announce(a.cmd, listener, display)
	return nil, listener.Serve(a.cmd.Context(), a.server.Handler())
}

func (a *auditFlags) editCopies(display *progress.Display) (result, error) {
	why := "is for a build, and " + a.dir + " holds counterfactual tables: leave it out to edit them"
	if err := refuse(a.cmd, why, "export", "import", "sample", "seed"); err != nil {
		return nil, err
	}
	copies, err := editor.Open(a.dir, a.server.Reviewer)
	if err != nil {
		return nil, err
	}
	if a.rewrite {
		defer display.Start("rewriting "+a.dir, 0, "").Done()
		return written{a.dir}, copies.Rewrite(a.cmd.Context())
	}
	listener, err := listen.Open(*a.address)
	if err != nil {
		return nil, err
	}
	announce(a.cmd, listener, display)
	return nil, copies.Serve(a.cmd.Context(), listener)
}
