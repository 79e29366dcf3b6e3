package model

import (
	"cmp"
	"strings"

	"xinfotabs/internal/engine/tensor"
)

// t5Limit bounds a T5 text. The model has no limit of its own, but was trained on 512 tokens,
// and attention's cost grows with the square of the length.
const t5Limit = 2048

func readT5(dir string, a *Architecture) error {
	c := struct {
		Width         int     `json:"d_model"`
		HeadSize      int     `json:"d_kv"`
		Inner         int     `json:"d_ff"`
		Heads         int     `json:"num_heads"`
		Layers        int     `json:"num_layers"`
		DecoderLayers int     `json:"num_decoder_layers"`
		Vocabulary    int     `json:"vocab_size"`
		Buckets       int     `json:"relative_attention_num_buckets"`
		MaxDistance   int     `json:"relative_attention_max_distance"`
		Epsilon       float32 `json:"layer_norm_epsilon"`
		FeedForward   string  `json:"feed_forward_proj"`
		Tied          bool    `json:"tie_word_embeddings"`
		// Transformers 5 writes this in place of an untied output layer's flag.
		ScaleOutput bool `json:"scale_decoder_outputs"`
	}{512, 64, 2048, 8, 6, 0, 32128, 32, 128, 1e-6, "relu", true, true}
	if err := ReadJSON(dir, "config.json", &c); err != nil {
		return err
	}
	a.names, a.Width, a.Epsilon = &t5Names, c.Width, c.Epsilon
	a.Encoder = Shape{c.Layers, c.Inner, c.Vocabulary, tensor.Heads{Count: c.Heads, Size: c.HeadSize}}
	a.Decoder = a.Encoder
	a.Decoder.Layers = cmp.Or(c.DecoderLayers, c.Layers)
	a.NormFirst, a.SharedTokens = true, true
	a.TiedOutput = c.Tied && c.ScaleOutput
	a.ScaleOutput = a.TiedOutput
	a.Positions = Positions{Limit: t5Limit, Buckets: c.Buckets, MaxDistance: c.MaxDistance}

	var activation string
	activation, a.Gated = strings.CutPrefix(c.FeedForward, "gated-")
	if c.FeedForward == "gated-gelu" {
		activation = "gelu_new"
	}
	a.Sparse = c.FeedForward == "relu"
	return a.setActivation(activation)
}

var t5Names = naming{
	tokens:       "{stack}.embed_tokens.weight",
	positionBias: "{stack}.block.0.layer.0.SelfAttention.relative_attention_bias.weight",
	finalNorm:    "{stack}.final_layer_norm",
	block:        "{stack}.block.{n}.layer.",
	self:         attentionNames{"0.SelfAttention.q", "0.SelfAttention.k", "0.SelfAttention.v", "0.SelfAttention.o", "0.layer_norm"},
	cross:        attentionNames{"1.EncDecAttention.q", "1.EncDecAttention.k", "1.EncDecAttention.v", "1.EncDecAttention.o", "1.layer_norm"},
	feedForward:  feedForwardNames{"{last}.DenseReluDense.wi", "{last}.DenseReluDense.wo", "{last}.layer_norm"},
}
