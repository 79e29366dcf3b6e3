package tokenizer

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"xinfotabs/internal/textfile"
)

// A folder is a model's files, with what its small JSON files say.
type folder struct {
	dir      string
	config   modelConfig
	settings settings
	recipe   *recipe // nil without a tokenizer.json
}

// modelConfig is what config.json says that bears on text.
type modelConfig struct {
	ModelType      string `json:"model_type"`
	TokenizerClass string `json:"tokenizer_class"`
	VocabSize      int    `json:"vocab_size"`
	FeedForward    string `json:"feed_forward_proj"`
	Tasks          map[string]struct {
		Prefix string `json:"prefix"`
	} `json:"task_specific_params"`
}

// settings is tokenizer_config.json.
type settings struct {
	Class           string                `json:"tokenizer_class"`
	AddedTokens     map[int64]*addedToken `json:"added_tokens_decoder"`
	ExtraSpecials   []addedToken          `json:"additional_special_tokens"`
	Unknown         addedToken            `json:"unk_token"`
	Opening         addedToken            `json:"cls_token"`
	Closing         addedToken            `json:"sep_token"`
	End             addedToken            `json:"eos_token"`
	CleanUp         bool                  `json:"clean_up_tokenization_spaces"`
	AddPrefixSpace  *bool                 `json:"add_prefix_space"`
	Lowercase       *bool                 `json:"do_lower_case"`
	StripAccents    *bool                 `json:"strip_accents"`
	SplitIdeographs *bool                 `json:"tokenize_chinese_chars"`
	SourceLanguage  string                `json:"source_lang"`
	TargetLanguage  string                `json:"target_lang"`
	SeparateVocabs  *bool                 `json:"separate_vocabs"`
	LanguageCodes   string                `json:"language_codes"`
	LanguageLast    bool                  `json:"legacy_behaviour"`
}

func openFolder(dir string) (*folder, error) {
	f := &folder{dir: dir}
	if !f.has("config.json") {
		return nil, fmt.Errorf("%s has no config.json: name a model's folder, as Transformers saves it", dir)
	}
	if err := f.readJSON("config.json", &f.config); err != nil {
		return nil, err
	}
	// Where both files name a token, the later one counts, as in Transformers.
	for _, name := range []string{"special_tokens_map.json", "tokenizer_config.json"} {
		if err := f.readJSON(name, &f.settings); err != nil {
			return nil, err
		}
	}
	return f, nil
}

func (f *folder) path(name string) string { return filepath.Join(f.dir, name) }

func (f *folder) has(name string) bool {
	_, err := os.Stat(f.path(name))
	return !errors.Is(err, fs.ErrNotExist)
}

// need checks that files exist.
func (f *folder) need(names ...string) error {
	for _, name := range names {
		if !f.has(name) {
			return f.lacks(name)
		}
	}
	return nil
}

func (f *folder) lacks(alternatives ...string) error {
	return fmt.Errorf("%s has no %s: copy the tokenizer's files into it, or save them there with save_pretrained",
		f.dir, strings.Join(alternatives, " or "))
}

// readJSON leaves value as it is if the file does not exist.
func (f *folder) readJSON(name string, value any) error {
	if !f.has(name) {
		return nil
	}
	text, err := textfile.Read(f.path(name))
	if err != nil {
		return err
	}
	if err := json.Unmarshal([]byte(text), value); err != nil {
		return damaged(f.path(name), err)
	}
	return nil
}

// class is the name of Transformers' tokenizer class, if the folder gives one.
func (f *folder) class() string {
	if f.settings.Class != "" {
		return strings.TrimSuffix(f.settings.Class, "Fast")
	}
	return strings.TrimSuffix(f.config.TokenizerClass, "Fast")
}

func damaged(path string, err error) error {
	return fmt.Errorf("%s is damaged (%w): download or copy it again", path, err)
}

// valueOr reads a setting that may be absent or null.
func valueOr(setting *bool, otherwise bool) bool {
	if setting == nil {
		return otherwise
	}
	return *setting
}
