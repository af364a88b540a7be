//! Tests that the panel never contradicts itself. They read the rows off the picture, as a viewer
//! does.

use std::collections::HashSet;

use test_support::{play, send, show, viewport};
use tilesaver_game::Direction;
use tilesaver_show::picture::{Picture, Rect, Shape};
use tilesaver_show::{Command, Event, PanelRow, Phase, SceneKind, Show, Status};

/// What a viewer can see of one row: its highlight, its outline, its verdict and its bar's width.
#[derive(Debug, Default)]
struct SeenRow {
    is_highlighted: bool,
    is_outlined: bool,
    word: String,
    bar: i32,
}

fn seen_row(picture: &Picture, card: Rect, show: &Show) -> SeenRow {
    let (mut row, theme) = (SeenRow::default(), show.scene().palette.theme);
    for item in picture.items().filter(|item| item.area.overlaps(card)) {
        match &item.shape {
            Shape::Block { colour, .. } if item.area == card => {
                row.is_highlighted = *colour != theme.plate
            }
            Shape::Block { colour, .. } if *colour != theme.track => row.bar = item.area.width,
            Shape::Outline { .. } => row.is_outlined = true,
            Shape::Text { text, .. } => row.word = text.clone(),
            _ => {}
        }
    }
    row
}

#[test]
fn the_rows_agree_with_each_other_and_with_the_board_in_every_frame() {
    let mut words = HashSet::new();
    let speeds = [0.2, 0.3, 1.0, 4.0, 8.0, 12.0, 20.0, 30.0, 60.0]
        .map(|speed| format!("speed={speed}&from=512"));
    let others = [
        "game=threes",
        "game=threes&player=learned&speed=6",
        "player=learned&depth=auto",
        "motion=reduced&depth=1&speed=8",
    ];
    for (query, hertz) in
        speeds.iter().map(String::as_str).chain(others).zip([60.0, 24.0, 144.0].into_iter().cycle())
    {
        let (mut show, mut played) = (show(query), None);
        for frame in 0..4000 {
            for event in play(&mut show, 1.0 / hertz, hertz) {
                played =
                    if let Event::Move(direction, _) = event { Some(direction) } else { played };
            }
            send(&mut show, if frame % 97 == 0 { Command::Pause } else { Command::Resume });
            // A cascade hides the panel, and a flashback's rows are about an earlier board.
            if show.scene().kind != SceneKind::Board {
                send(&mut show, Command::Resume);
                continue;
            }
            let picture = Picture::of(&show.scene(), viewport(1920, 1080));
            let rows =
                picture.layout.panel.unwrap().rows.map(|card| seen_row(&picture, card, &show));
            let context = || format!("{query}, frame {frame}: {rows:?}");
            assert!(rows.iter().filter(|row| row.is_highlighted).count() <= 1, "{}", context());
            assert!(rows.iter().filter(|row| row.word == "best").count() <= 1, "{}", context());
            let game = show.session().game;
            for (row, direction) in rows.iter().zip(Direction::ALL) {
                let on_board = if show.scene().phase == Phase::Sliding {
                    played
                } else {
                    show.scene().pointer.map(|(direction, _)| direction)
                };
                // While the board shows the rival, the rival's row is the highlighted one.
                let shows_rival = on_board.is_some_and(|shown| rows[shown as usize].is_highlighted);
                assert!(
                    !row.is_outlined || on_board == Some(direction) || shows_rival,
                    "{}",
                    context()
                );
                assert_eq!(row.is_outlined, row.word == "best", "{}", context());
                match &*row.word {
                    "best" => {
                        assert!(rows.iter().all(|other| other.bar <= row.bar), "{}", context())
                    }
                    "blocked" => assert_eq!(row.bar, 0, "{}", context()),
                    _ => {}
                }
                if row.word == "blocked" && show.scene().phase != Phase::Sliding {
                    assert_eq!(game.rules.slide(game.board(), direction), None, "{}", context());
                }
                // A move is compared with the others only once all are weighed, so that the first
                // direction does not lead just for want of rivals.
                if ["best", "as good", "worse", "bad"].contains(&&*row.word) {
                    let is_done =
                        |row: &PanelRow| !matches!(row.status, Status::Thinking | Status::Waiting);
                    assert!(show.scene().rows.iter().all(is_done), "{}", context());
                }
                words.insert(row.word.clone());
            }
            send(&mut show, Command::Resume);
        }
    }
    for word in ["best", "as good", "worse", "bad", "blocked", "10% risk", ""] {
        assert!(words.contains(word), "{word}");
    }
}
