package main

import (
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"xinfotabs/internal/listen"
	"xinfotabs/internal/progress"
	"xinfotabs/internal/server"
	"xinfotabs/langs"
)

func serveCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "serve [--to LANGS] [--model MODEL] [--embedding-model MODEL]",
		Short: "Offer the built-in engine over HTTP",
		Long: `Translate over LibreTranslate's API, and embed over OpenAI's, with the models named here and no
others. Any address but loopback needs a secret in ` + listen.TokenVariable + `, which clients send as their
API key.`,
		Example: "  xinfotabs serve --to de,fr --embedding-model sentence-transformers/all-MiniLM-L6-v2",
	}
	takes(cmd)
	options, flags := server.Options{From: []langs.Language{langs.English}}, cmd.Flags()
	flags.Var(languageList(&options.To), "to", "target `LANGS`, such as de,fr (default all that --model knows)")
	flags.Var(languageList(&options.From), "from", "source `LANGS`")
	flags.StringArrayVar(&options.Embedders, "embedding-model", nil, "`MODEL` to embed with: the hub name or folder of a sentence encoder")
	address := addListenFlag(cmd, "127.0.0.1:5000")
	addModelFlags(cmd, &options.Models, slices.Concat([]string{"backend", "tagger"}, serverFlags)...)
	presetOfTranslators(cmd, &options.Models)
	cmd.Flag("model").Usage = "translator, as `[LANG=]MODEL`: a hub name or a folder"
	cmd.Flag("back-model").Usage = "also translate back into the source, with `[LANG=]MODEL`"
	cmd.Flag("scorer").Usage = "as --embedding-model, in the form `SCORE=MODEL` that build takes"

	return does(cmd, func(_ []string, display *progress.Display) (result, error) {
		for _, scorer := range options.Models.Scorers {
			_, name, _ := strings.Cut(scorer, "=")
			options.Embedders = append(options.Embedders, name)
		}
		listener, err := listen.Open(*address)
		if err != nil {
			return nil, err
		}
		defer listener.Close()
		s, err := server.Open(cmd.Context(), options, display)
		if err != nil {
			return nil, err
		}
		announce(cmd, listener, display)
		return nil, errors.Join(s.Serve(cmd.Context(), listener), s.Close())
	})
}

// announce ends a server's progress, and prints its URL.
func announce(cmd *cobra.Command, listener *listen.Listener, display *progress.Display) {
	display.Close()
	_ = printerOf(cmd).print(serving{listener.URL()}, nil) // The server is of use even so.
}
