package main

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"xinfotabs/internal/atomicfile"
	"xinfotabs/internal/build/report"
	"xinfotabs/internal/misuse"
	"xinfotabs/internal/progress"
)

func reportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "report DIR [--out FILE]",
		Short: "Write a page with plots of a build's quality",
		Long: `Write one self-contained page: scores and their distributions by language, risk by category,
flags, the worst keys and rows, and how far the review has come.`,
		Example: "  xinfotabs report out --out report.html",
	}
	takes(cmd, "DIR")
	out := cmd.Flags().String("out", "report.html", "HTML `FILE` to write")

	return does(cmd, func(args []string, display *progress.Display) (result, error) {
		if !slices.Contains([]string{".html", ".htm"}, strings.ToLower(filepath.Ext(*out))) {
			return nil, misuse.Errorf("--out %s: the report is a web page, so end its name in .html", *out)
		}
		r, err := report.Read(cmd.Context(), args[0], display)
		if err != nil {
			return nil, err
		}
		return written{*out}, atomicfile.Write(*out, r.Page().WriteHTML)
	})
}
