package compare

import (
	"cmp"
	"context"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/sourcegraph/conc/iter"

	"xinfotabs/internal/dataset"
	"xinfotabs/quality"
)

// sample gives the ids of the segments that XInfoTabS would choose models on (Minhas et al., 2022).
func sample(ctx context.Context, data dataset.Dataset, share float64, embedder quality.Embedder) (map[string]bool, error) {
	tables, ids := typicalTables(data, share), map[string]bool{}
	var hypotheses []dataset.Segment
	for _, segment := range data.Segments() {
		if segment.Kind == dataset.Hypothesis {
			hypotheses = append(hypotheses, segment)
		} else if tables[segment.TableID] {
			ids[segment.ID] = true
		}
	}
	hypotheses, err := acrossTopics(ctx, hypotheses, share, embedder)
	for _, hypothesis := range hypotheses {
		ids[hypothesis.ID] = true
	}
	return ids, err
}

// Embedding is most of a comparison's own work. A sample this large covers the topics by chance.
const mostClustered = 25_000

// acrossTopics takes a share of each cluster of hypotheses. Of very many, it clusters a random part.
func acrossTopics(ctx context.Context, hypotheses []dataset.Segment, share float64, embedder quality.Embedder) ([]dataset.Segment, error) {
	random, wanted := rand.New(rand.NewPCG(seed, 0)), portion(len(hypotheses), share)
	if len(hypotheses) > mostClustered {
		random.Shuffle(len(hypotheses), func(i, j int) { hypotheses[i], hypotheses[j] = hypotheses[j], hypotheses[i] })
		hypotheses = hypotheses[:max(mostClustered, wanted)]
		share = float64(wanted) / float64(len(hypotheses))
	}
	if wanted == len(hypotheses) {
		return hypotheses, nil
	}
	texts := make([]string, len(hypotheses))
	for i, hypothesis := range hypotheses {
		texts[i] = hypothesis.Text
	}
	vectors, err := embedder.Embed(ctx, texts)
	if err != nil {
		return nil, err
	}
	var taken []dataset.Segment
	for _, members := range cluster(vectors, random) {
		random.Shuffle(len(members), func(i, j int) { members[i], members[j] = members[j], members[i] })
		for _, i := range members[:portion(len(members), share)] {
			taken = append(taken, hypotheses[i])
		}
	}
	return taken, nil
}

func portion(n int, share float64) int { return int(math.Ceil(float64(n) * share)) }

// typicalTables takes from each category the tables whose keys are most frequent there.
func typicalTables(data dataset.Dataset, share float64) map[string]bool {
	categories := map[string][]dataset.Table{}
	for _, id := range slices.Sorted(maps.Keys(data.Tables)) {
		categories[data.Tables[id].Category] = append(categories[data.Tables[id].Category], data.Tables[id])
	}
	chosen := map[string]bool{}
	for _, tables := range categories {
		counts, usual := map[string]float64{}, map[string]float64{}
		for _, table := range tables {
			for _, row := range table.Rows() {
				counts[strings.TrimSpace(row.Key)]++
			}
		}
		for _, table := range tables {
			rows := table.Rows()
			for _, row := range rows {
				usual[table.ID] += counts[strings.TrimSpace(row.Key)] / float64(len(rows))
			}
		}
		slices.SortStableFunc(tables, func(a, b dataset.Table) int { return cmp.Compare(usual[b.ID], usual[a.ID]) })
		for _, table := range tables[:portion(len(tables), share)] {
			chosen[table.ID] = true
		}
	}
	return chosen
}

// The clusters only spread the sample over topics, so a few rounds of k-means will do.
const mostClusters, rounds = 20, 8

// cluster gives the indexes of the unit vectors in each cluster.
func cluster(vectors [][]float32, random *rand.Rand) (clusters [][]int) {
	var centres [][]float32
	for _, i := range random.Perm(len(vectors))[:min(mostClusters, portion(len(vectors), 0.05))] {
		centres = append(centres, vectors[i])
	}
	for range rounds {
		clusters = make([][]int, len(centres))
		for i, at := range iter.Map(vectors, func(v *[]float32) int { return nearest(centres, *v) }) {
			clusters[at] = append(clusters[at], i)
		}
		for c, members := range clusters {
			centres[c] = make([]float32, len(centres[c]))
			for _, i := range members {
				for d, x := range vectors[i] {
					centres[c][d] += x / float32(len(members))
				}
			}
		}
	}
	return clusters
}

func nearest(centres [][]float32, vector []float32) (best int) {
	least := float32(math.Inf(1))
	for c, centre := range centres {
		var distance float32
		for d, x := range centre {
			distance += (x - vector[d]) * (x - vector[d])
		}
		if distance < least {
			best, least = c, distance
		}
	}
	return best
}
