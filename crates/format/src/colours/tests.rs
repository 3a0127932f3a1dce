use super::*;

/// The pairs of different names that meet, for a strip of squares with these colours.
fn read(words: &str, options: &str) -> Result<String, String> {
    let line = format!("# solveur rules 2: --rim free {options}");
    let dialect = crate::rules::read_line(line.as_bytes())?;
    let mut vocabulary = Vocabulary::default();
    let colours = words.split(' ').map(|word| vocabulary.colour(word.as_bytes(), 1));
    let colours = colours.collect::<Result<Vec<_>, _>>()?.repeat(4);
    let mut grid = Puzzle::new(Board::grid(1, colours.len() / 4), Vec::new());
    assign(&mut grid, &colours, &vocabulary, &dialect)?;
    let values: BTreeSet<Value> = grid.pieces.as_flattened().iter().copied().collect();
    assert!(values.last() <= Some(&20), "the engines want small values");
    let pair = |&value: &Value| {
        let mate = grid.rules.mate(value);
        (value < mate).then(|| format!("{}={}", grid.label(value), grid.label(mate)))
    };
    Ok(values.iter().filter_map(pair).collect::<Vec<_>>().join(" "))
}

#[test]
fn signs_and_slashes_are_halves_without_an_option() {
    for (words, pairs) in [
        ("1 -1 2 -2 0", "1=-1 2=-2"),
        ("70000 -70000 2 -2", "-2=2 -70000=70000"),
        ("fox/head fox/tail owl/head", "fox/head=fox/tail owl/head=mate(owl/head)"),
        ("head/fox tail/fox head/owl tail/owl", "head/fox=tail/fox head/owl=tail/owl"),
        ("red green blue grey black white", ""),
        ("c1 c2 c3 c4 c5 c6", ""),
    ] {
        assert_eq!(read(words, ""), Ok(pairs.into()), "{words}");
    }
}

#[test]
fn other_spellings_of_halves_need_the_option_that_their_refusal_names() {
    for (words, pairs) in [
        ("a A b B", "A=a B=b"),
        ("4h 4t 3h 3t", "3h=3t 4h=4t"),
        ("h1 t1 h2 t2", "h1=t1 h2=t2"),
        ("1+ 1- 2+ 2-", "1+=1- 2+=2-"),
        ("a a' b b'", "a=a' b=b'"),
        ("-fox fox -owl owl", "-fox=fox -owl=owl"),
        (
            "foxTop foxBottom owlTop owlBottom catTop catBottom",
            "catBottom=catTop foxBottom=foxTop owlBottom=owlTop",
        ),
    ] {
        assert!(read(words, "").unwrap_err().contains("--match halves"), "{words}");
        assert_eq!(read(words, "--match halves"), Ok(pairs.into()));
        assert_eq!(read(words, "--match equal"), Ok(String::new()));
    }
}

#[test]
fn doubtful_halves_are_refused_with_their_cause() {
    for (words, options, cause) in [
        ("fox/head fox/tail fox/haed", "", "'fox/haed', 'fox/head' and 'fox/tail'"),
        ("fox/head Fox/tail", "", "--case same"),
        ("fox/head fox/tail owl", "", "'owl'"),
        ("4h 4t 3h 3t 2x", "", "--match halves"),
        ("4h 4t 3h 3t 2x", "--match halves", "'2x'"),
        ("a1 a2 b1 b2", "--match halves", "which names"),
        ("-1 1 2 3", "", "--rim -1"),
        ("-0 0 1 -1", "", "from 1"),
    ] {
        let refusal = read(words, options).unwrap_err();
        assert!(refusal.contains(cause), "{words}: {refusal}");
    }
    assert_eq!(read("fox/head Fox/tail", "--case same"), Ok("Fox/tail=fox/head".into()));
}
