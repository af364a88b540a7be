//! Themes, and the contrast of all text.

use proptest::prelude::*;
use test_support::{CLOSE_CALL, cases, play, send, show, viewport};
use tilesaver_game::GameKind;
use tilesaver_show::Command;
use tilesaver_show::Preferences;
use tilesaver_show::picture::{Item, Picture, Rect, Shape, Sprite};
use tilesaver_show::theme::{BLACK, NIGHT, PAPER, Rgb, contrast};

#[test]
fn contrast_is_that_of_wcag() {
    assert!((contrast(0, 0xffffff) - 21.0).abs() < 0.001);
    assert!((contrast(0x767676, 0xffffff) - 4.54).abs() < 0.005);
}

#[test]
fn the_style_sheet_has_the_colours_of_the_themes() {
    let rules = include_str!("../../../www/theme.css").split('}');
    for (theme, rule) in [&NIGHT, &PAPER, &BLACK].into_iter().zip(rules) {
        let inks = [
            ("bright", theme.bright),
            ("text", theme.text),
            ("muted", theme.muted),
            ("warning", theme.warning),
            ("danger", theme.danger),
        ];
        let surfaces = [("ground", theme.ground), ("plate", theme.plate), ("track", theme.track)];
        for (name, colour) in inks.iter().chain(&surfaces) {
            assert!(rule.contains(&format!("--{name}: #{colour:06x};")), "{name}");
        }
        for (name, ink) in inks {
            assert!(contrast(ink, theme.ground).min(contrast(ink, theme.plate)) >= 4.5, "{name}");
        }
    }
}

#[test]
fn every_tile_can_be_read() {
    for (theme, game) in [&NIGHT, &PAPER, &BLACK]
        .into_iter()
        .flat_map(|theme| GameKind::ALL.map(|game| (theme, game)))
    {
        for face in (1..=21).map(|rank| theme.face(rank, game.rules())) {
            assert!(contrast(face.ink, face.fill) >= 4.5, "{face:x?}");
        }
    }
}

#[test]
fn auto_follows_the_system() {
    for (theme, light, expected) in [
        ("auto", true, &PAPER),
        ("auto", false, &NIGHT),
        ("night", true, &NIGHT),
        ("paper", false, &PAPER),
        ("black", true, &BLACK),
    ] {
        let mut show = show(&format!("theme={theme}"));
        send(&mut show, Command::SetPreferences(Preferences { light, reduced_motion: false }));
        assert_eq!(show.scene().palette.theme, expected);
    }
}

/// The lowest contrast of any text with the block that lies under it.
fn worst_contrast(items: &[&Item], ground: Rgb) -> f32 {
    let of_item = |(index, item): (usize, &&Item)| {
        let middle = item.area.centred(1, 1);
        let fill = |below: &&Item| match below.shape {
            Shape::Block { colour, .. } if Rect::overlaps(below.area, middle) => Some(colour),
            _ => None,
        };
        let ground = items[..index].iter().rev().find_map(fill).unwrap_or(ground);
        match item.shape {
            Shape::Text { colour, .. } => contrast(colour, ground),
            Shape::Sprite(sprite @ (Sprite::Tile { .. } | Sprite::Signpost { .. })) => {
                worst_contrast(&sprite.items().iter().collect::<Vec<_>>(), ground)
            }
            _ => f32::MAX,
        }
    };
    items.iter().enumerate().map(of_item).fold(f32::MAX, f32::min)
}

proptest! {
    #![proptest_config(cases(60))]

    #[test]
    fn all_text_can_be_read_whatever_the_accent_and_background(
        theme in "night|paper|black",
        accent in "black|white|navy|yellow|#[0-9a-f]{6}",
        background in "|transparent|#[0-9a-f]{6}",
        start in 0..3_usize,
    ) {
        let start = [&format!("board={CLOSE_CALL}"), "game=threes&from=192&speed=0.3", "board=aa98765432100000"][start].to_owned();
        let mut show = show(&format!("theme={theme}&accent={accent}&background={background}&{start}"));
        for _ in 0..50 {
            play(&mut show, 0.2, 10.0);
            let picture = Picture::of(&show.scene(), viewport(1280, 720));
            let ground = picture.background.over(show.scene().palette.theme.ground);
            let worst = worst_contrast(&picture.items().collect::<Vec<_>>(), ground);
            prop_assert!(worst >= 4.5, "{} at {:?}", worst, show.scene().caption);
        }
    }
}
