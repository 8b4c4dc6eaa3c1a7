//! `giveway graph`, and `--algorithm`.

use serde_json::{Value, json};

use crate::Folder;

const TRIP: &str = "graph roads.csv --nodes cities.csv --from Arad --to Bucharest";

fn romania() -> Folder {
    Folder::with(&[
        ("roads.csv", include_str!("../../../examples/data/romania-roads.csv")),
        ("cities.csv", include_str!("../../../examples/data/romania-cities.csv")),
    ])
}

fn from_a_to_c(edges: &str, options: &str) -> crate::Run {
    Folder::with(&[("a.csv", edges)]).run(format!("graph a.csv --from a --to c --json {options}").trim_end())
}

fn answer(run: crate::Run, status: i32, key: &str) -> Value {
    run.json(status).pop().unwrap()[key].clone()
}

#[test]
fn each_algorithm_crosses_romania() {
    let folder = romania();
    for (algorithm, cost) in [
        ("auto", 418.0),
        ("astar", 418.0),
        ("depth-first", 607.0),
        ("depth-limited --depth 3", 450.0),
        ("iterative-deepening", 450.0),
        ("breadth-first", 450.0),
        ("dijkstra", 418.0),
        ("greedy", 450.0),
        ("weighted-astar", 450.0),
        ("weighted-astar --weight 1", 418.0),
        ("ida-star", 418.0),
    ] {
        assert_eq!(
            answer(folder.run(&format!("{TRIP} --json --algorithm {algorithm}")), 0, "cost"),
            cost,
            "{algorithm}"
        );
    }
    assert_eq!(answer(folder.run(&format!("{TRIP} --json --algorithm dls --depth 2")), 1, "status"), "too_deep");
    assert_eq!(answer(folder.run(&format!("{TRIP} --json --max-work 2")), 1, "status"), "gave_up");
    folder.run(&format!("{TRIP} --algorithm depth-limited")).refused("--depth");
    folder.run(&format!("{TRIP} --weight 2")).refused("--weight");
}

#[test]
fn the_frontier_and_the_estimate_can_be_shown() {
    let folder = romania();
    let out = folder.run(&format!("{TRIP} --trace --check-estimate")).text(0);
    assert!(out.starts_with("The estimate is admissible and consistent.\nfrontier: Arad (0 + 366)\n"), "{out}");
    assert!(out.ends_with("Arad > Sibiu > Rimnicu Vilcea > Pitesti > Bucharest\ncost 418, 5 expanded\n"), "{out}");
    let out = folder.run("graph roads.csv --nodes cities.csv --from Iasi --to Arad --check-estimate").text(0);
    assert!(out.starts_with("The estimate is inadmissible: it is 366 at Arad"), "{out}");
}

#[test]
fn positions_guide_the_search_in_any_unit() {
    let edges = "a,d,1\nd,e,1\na,b,1\nb,c,1\n";
    let folder =
        Folder::with(&[("a.csv", edges), ("n.csv", "id,x,y\na,0,0\nb,50,0\nc,100,0\nd,-50,0\ne,-100,0\nf,1,1")]);
    assert_eq!(answer(folder.run("graph a.csv --nodes n.csv --from a --to c --json"), 0, "expanded"), 2);
    assert_eq!(answer(folder.run("graph a.csv --nodes n.csv --from a --to f --json"), 1, "status"), "unreachable");
    folder.write("n.csv", "id,x,y\na,0,0\n");
    folder.run("graph a.csv --nodes n.csv --from a --to c").refused("n.csv: \"d\" has edges but is not listed");
}

#[test]
fn edges_are_read_as_spreadsheets_save_them() {
    for (edges, options, cost) in [
        ("a,b,0.1\nb,c,0.2", "", 0.3),
        ("\u{feff}From;To;Cost\r\na;b;1,5\r\n;;\r\nb;c;1\r\n", "", 2.5),
        ("Roads, 2nd try\n\nweight\ttarget\tsource\tnote\n1.5\tb\ta\n1\tc\tb\tsteep", "--directed", 2.5),
        ("from,to,minutes,\n a , b ,2,\n\"b\",c,3,\na,c,9", "", 5.0),
        ("from,to,km,toll\na,c,7,2", "--cost toll", 2.0),
        ("from,to,name\na,c,High Street", "--unweighted", 1.0),
        ("b,a\nc,b", "", 2.0),
        ("from,to\ra,b\rb,c\r", "", 2.0),
        ("a;c;1,250", "--decimal comma", 1.25),
    ] {
        assert_eq!(answer(from_a_to_c(edges, options), 0, "cost"), cost, "{edges}");
    }
    assert_eq!(answer(from_a_to_c("b,a\nc,b", "--directed"), 1, "path"), json!([]));
}

#[test]
fn bad_edges_are_refused_with_their_line() {
    for (edges, message) in [
        ("", "a.csv: there are no edges"),
        ("a,b,1\r\n\r\nb,c,-2", "a.csv:3: the cost -2 is negative"),
        ("a,c,NaN", "a.csv:1: the cost \"NaN\" is not a plain number"),
        ("a,b\nb,c,1", "a.csv:1: the cost is missing"),
        ("a,c,1,5", "a.csv:1: the row has more than 3 columns"),
        ("a;c;1.250", "could be in thousands"),
        ("from,to,km,toll\na,c,7,2", "a.csv:1: which column is the cost?"),
        ("to,cost\nc,1", "a.csv:1: the header needs columns named from and to"),
        ("a,Lugoj\nlugoj.,b", "\"Lugoj\" and \"lugoj.\" are different nodes"),
        ("a,Bern\nＢｅｒｎ,b", "are different nodes"),
        ("a,Zürich\nZu\u{308}rich,b", "are different nodes"),
        ("a,b,1", "--to \"c\" is not a node"),
        ("a,b,1e308\nb,c,1e308", "does not fit"),
    ] {
        from_a_to_c(edges, "").refused(message);
    }
}

#[test]
fn names_in_another_encoding_are_not_merged() {
    let folder = Folder::with(&[]);
    folder.write("a.csv", b"a,M\xfchle\nM\xf6hle,c");
    folder.run("graph a.csv --from a --to c").refused("is not UTF-8");
}

#[test]
fn each_algorithm_crosses_a_map() {
    let folder = Folder::with(&[("a.map", ".#.#.\n.#.##\n.....\n")]);
    let all = ["dfs", "dls --depth 9", "iddfs", "bfs", "uniform-cost", "greedy", "weighted-astar", "ida-star"];
    for algorithm in all {
        let to = |goal| folder.run(&format!("path a.map --json --from 0,0 --to {goal} --algorithm {algorithm}"));
        assert_eq!(answer(to("2,0"), 0, "path"), json!([[0, 0], [0, 2], [2, 2], [2, 0]]));
        assert_eq!(answer(to("4,0"), 1, "status"), "unreachable");
    }
}
