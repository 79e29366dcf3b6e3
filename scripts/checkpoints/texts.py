"""Text that trains the tiny tokenizers and goes through the tiny models."""

PAIRS = [
    ("The old bridge crosses the river.", "Die alte Brücke führt über den Fluss."),
    ("Film | Running time | 128 minutes", "Film | Laufzeit | 128 Minuten"),
    ('"Mara Lindqvist" was born in 1974.', '"Mara Lindqvist" wurde 1974 geboren.'),
    ("Yes", "Ja"),
    ("The album has twelve songs, and two of them are live.", "Das Album hat zwölf Lieder, zwei davon live."),
    ("City | Area | 41.5 km² (16 sq mi)", "Stadt | Fläche | 41,5 km²"),
    ("Who directed the second season?", "Wer führte bei der zweiten Staffel Regie?"),
    (
        ("After the war the company moved its workshop to a small town in the north, "
        "where it built engines for fishing boats until the harbour closed, and then made bicycles for a while."),
        "Nach dem Krieg zog die Firma mit ihrer Werkstatt in eine kleine Stadt im Norden.",
    ),
]

ENGLISH = [source for source, _ in PAIRS] + [
    "The painter lived in the mountains and taught at the university for thirty years.",
    "Her first novel won a national prize, although the critics did not like its ending.",
    "Population, height, weight, country, language, genre, label, children, spouse and occupation.",
    "The station opened in January and serves more than nine thousand people every day.",
    "This bird is found near lakes; it eats seeds, insects and young plants.",
    "The team played their last match of the year before a quiet crowd.",
    "Produced by, written by, released on, known for, founded in, married to.",
]

GERMAN = [translation for _, translation in PAIRS] + [
    "Der Maler lebte in den Bergen und lehrte dreißig Jahre lang an der Universität.",
    "Ihr erster Roman gewann einen Preis, obwohl die Kritiker das Ende nicht mochten.",
    "Einwohner, Größe, Gewicht, Land, Sprache, Gattung, Kinder, Ehepartner und Beruf.",
    "Der Bahnhof wurde im Januar eröffnet und wird täglich von neuntausend Menschen genutzt.",
    "Dieser Vogel lebt an Seen; er frisst Samen, Insekten und junge Pflanzen.",
    "Die Mannschaft spielte ihr letztes Spiel des Jahres vor ruhigen Zuschauern.",
    "Produziert von, geschrieben von, erschienen am, bekannt für, gegründet in, verheiratet mit.",
]

# So that any plain table can be spelt.
ALPHABET = "".join(map(chr, range(33, 127))) + "äöüÄÖÜßéèàç"
