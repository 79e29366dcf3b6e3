package main

import (
	"strings"

	"github.com/spf13/cobra"

	"xinfotabs/internal/lineup"
	"xinfotabs/langs"
	"xinfotabs/quality"
	"xinfotabs/quality/risk"
)

func addFromFlag(cmd *cobra.Command, from *langs.Language) {
	cmd.Flags().TextVar(from, "from", langs.English, "source `LANG`")
}

func addToFlag(cmd *cobra.Command, to *[]langs.Language) {
	cmd.Flags().Var(languageList(to), "to", "target `LANGS`, such as de,fr")
}

// addDirectionFlags is for the commands that work on plain lines.
func addDirectionFlags(cmd *cobra.Command, from, to *langs.Language) {
	cmd.Flags().TextVar(to, "to", langs.Language{}, "target `LANG`, such as de or pt-BR")
	require(cmd, "to")
	addFromFlag(cmd, from)
}

func addListenFlag(cmd *cobra.Command, address string) *string {
	return cmd.Flags().String("listen", address, "`HOST:PORT` to listen on; port 0 takes a free one")
}

// addSeedFlag takes the name of what is drawn at random.
func addSeedFlag(cmd *cobra.Command, seed *uint64, drawn string) {
	cmd.Flags().Uint64Var(seed, "seed", 1, "the same `N` gives the same "+drawn)
}

func addWordNetFlag(cmd *cobra.Command, source *string) {
	cmd.Flags().StringVar(source, "wordnet", "", "`PATH` or URL of WordNet, as a folder or .tar.gz (default the system's, else a download)")
}

// addRiskFlag leaves limit nil unless the flag is given.
func addRiskFlag(cmd *cobra.Command, limit **float64, usage string) {
	cmd.Flags().Func("max-risk", usage, func(text string) error {
		*limit = new(float64)
		return (*share)(*limit).Set(text)
	})
}

// scoreList is the value of --scores.
type scoreList []string

func addScoresFlag(cmd *cobra.Command, usage string) *scoreList {
	scores := &scoreList{"all"}
	cmd.Flags().Var(choices((*[]string)(scores), append(quality.Names(), risk.Name), "all", "none"), "scores", usage)
	return scores
}

const scoresUsage = "`SCORES` to compute: all, none, or some of paraphrase,multilingual,bertscore,likelihood"

func (s scoreList) String() string { return strings.Join(s, ",") }

func (s scoreList) names() ([]string, error) { return lineup.ParseScores(s.String()) }
