package splitfile

import (
	"cmp"
	"fmt"

	"github.com/parquet-go/parquet-go"

	"xinfotabs/internal/dataset"
)

// A Judge gives an example's risk, or nil, and its flags. A table with no example is asked
// about as an example whose ID is the table's. A nil Judge gives neither.
type Judge func(dataset.Example) (risk *float64, flags []string)

// An encoder makes the rows of a split.
type encoder struct {
	data   dataset.Dataset
	split  dataset.Split
	footer footer
	schema *parquet.Schema
	at     leaves
	judge  Judge
	label  codec
	// own has the place in an example's Extra of each of extras, or -1.
	extras, tableExtras []codec
	own                 []int
	// A row is the leaves of example, and those of table where it has none. A table's examples mostly come together.
	table, example row
	tableID        *string
}

func newEncoder(data dataset.Dataset, split dataset.Split, judge Judge) *encoder {
	f := newFooter(data, split)
	schema, at := f.schema()
	enc := &encoder{
		data: data, split: split, footer: f, schema: schema, at: at, judge: judge, table: make(row, at.count), example: make(row, at.count),
		label: codecOf(f.Label), extras: codecsOf(f.Extras), tableExtras: codecsOf(f.TableColumns),
	}
	for _, column := range f.Extras {
		enc.own = append(enc.own, split.Columns.Extras().Index(column.Name))
	}
	return enc
}

// each calls visit when a row is ready, and says whether its table is another than the row before's.
func (enc *encoder) each(visit func(newTable bool) error) error {
	one := func(e dataset.Example, id string) (err error) {
		newTable := enc.tableID == nil || *enc.tableID != e.TableID
		if newTable {
			enc.tableID, err = new(e.TableID), enc.putTable(e.TableID, enc.data.Tables[e.TableID])
		}
		if err = cmp.Or(err, enc.putExample(e, id)); err != nil {
			return fmt.Errorf("%s: %w", e.ID, err)
		}
		return visit(newTable)
	}
	named := map[string]bool{}
	for _, e := range enc.split.Examples {
		named[e.TableID] = true
		if err := one(e, e.ID); err != nil {
			return err
		}
	}
	for _, id := range enc.split.Tables {
		if named[id] {
			continue
		}
		if err := one(dataset.Example{ID: id, TableID: id, Unlabelled: true}, enc.split.Name+":"+id+":0"); err != nil {
			return err
		}
	}
	return nil
}

func (enc *encoder) putExample(e dataset.Example, id string) error {
	r, hasHypothesis := enc.example, e.ID == id
	r.clear()
	r.add(idLeaf, text(id), 0, 0)
	r.addOptional(hypothesisLeaf, text(e.Hypothesis), hasHypothesis)
	var risk *float64
	var flags []string
	if enc.judge != nil {
		risk, flags = enc.judge(e)
	}
	r.addOptional(enc.at.risk, parquet.DoubleValue(*cmp.Or(risk, new(0.0))), risk != nil)
	r.addList(enc.at.flags, len(flags), func(i int) parquet.Value { return text(flags[i]) })
	if e.Premise != "" || len(enc.table[premiseLeaf][0].ByteArray()) == 0 {
		r.add(premiseLeaf, text(enc.data.Premise(enc.split, e)), 0, 0)
	}
	err := enc.label.put(r, labelLeaf, dataset.Datum{Text: e.Label, Null: e.Unlabelled}, levels{})
	for i, extra := range enc.extras {
		datum := dataset.Datum{Null: true}
		if enc.own[i] >= 0 && hasHypothesis {
			datum = e.Extra[enc.own[i]]
		}
		err = cmp.Or(err, extra.put(r, enc.at.extras[i], datum, levels{}))
	}
	return err
}
