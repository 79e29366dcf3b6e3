package model

import "fmt"

// readBERT reads BERT, RoBERTa, XLM-R and MPNet.
func readBERT(dir string, a *Architecture) error {
	c := struct {
		Width        int     `json:"hidden_size"`
		Layers       int     `json:"num_hidden_layers"`
		Inner        int     `json:"intermediate_size"`
		Heads        int     `json:"num_attention_heads"`
		Vocabulary   int     `json:"vocab_size"`
		Positions    int     `json:"max_position_embeddings"`
		PositionKind string  `json:"position_embedding_type"`
		Buckets      int     `json:"relative_attention_num_buckets"`
		Activation   string  `json:"hidden_act"`
		Epsilon      float32 `json:"layer_norm_eps"`
		Segments     int     `json:"type_vocab_size"`
	}{Positions: 512, Segments: 2, PositionKind: "absolute", Buckets: 32, Activation: "gelu", Epsilon: 1e-12}
	if err := ReadJSON(dir, "config.json", &c); err != nil {
		return err
	}
	if c.PositionKind != "absolute" {
		return fmt.Errorf("config.json has position_embedding_type %q, which the engine lacks: choose another model", c.PositionKind)
	}
	a.names, a.Width, a.Epsilon, a.Segments = &bertNames, c.Width, c.Epsilon, c.Segments
	a.Encoder = Shape{c.Layers, c.Inner, c.Vocabulary, evenHeads(c.Width, c.Heads)}
	a.Biased, a.ScaleQueries, a.NormEmbeddings = true, true, true
	a.Positions = Positions{Limit: c.Positions, Table: Learned, Unplaced: -1}
	if a.Type != "bert" {
		a.names, a.Positions.Offset, a.Positions.Limit = &robertaNames, 2, c.Positions-2
	}
	if a.Type == "mpnet" {
		a.names, a.Segments, a.Positions.Buckets, a.Positions.MaxDistance = &mpnetNames, 0, c.Buckets, 128
	}
	return a.setActivation(c.Activation)
}

var bertNames = naming{
	tokens:        "embeddings.word_embeddings.weight",
	positions:     "embeddings.position_embeddings.weight",
	segments:      "embeddings.token_type_embeddings.weight",
	embeddingNorm: "embeddings.LayerNorm",
	dense:         "pooler.dense",
	labels:        "classifier",
	block:         "encoder.layer.{n}.",
	self:          attentionNames{"attention.self.query", "attention.self.key", "attention.self.value", "attention.output.dense", "attention.output.LayerNorm"},
	feedForward:   feedForwardNames{"intermediate.dense", "output.dense", "output.LayerNorm"},
}

var robertaNames = func() naming {
	names := bertNames
	names.dense, names.labels = "classifier.dense", "classifier.out_proj"
	return names
}()

var mpnetNames = func() naming {
	names := robertaNames
	names.segments, names.positionBias = "", "encoder.relative_attention_bias.weight"
	names.self = attentionNames{"attention.attn.q", "attention.attn.k", "attention.attn.v", "attention.attn.o", "attention.LayerNorm"}
	return names
}()
