use super::*;

fn cut(size: [u32; 2], grid: SheetGrid) -> Result<Sheet, LoadError> {
    Sheet::new(Handle::new("hero.png"), size, grid)
}

#[test]
fn cells_are_numbered_along_each_row_and_a_partial_one_is_left_out() {
    let sheet = cut([50, 20], SheetGrid::new(16, 10)).unwrap();
    assert_eq!(sheet.cells(), [3, 2]);
    let cells = [2, 4, 6].map(|index| sheet.cell(index));
    assert_eq!(cells, [Some([32, 0, 16, 10]), Some([16, 10, 16, 10]), None]);
}

#[test]
fn a_sheet_loads_by_its_path_with_a_margin_and_spacing_and_shares_its_image() {
    let mut game = Game::new();
    game.write("art/hero.png", png_file(35, 19, [255; 4]));
    let path = SheetGrid::new(16, 8).with_margin(1).with_spacing(2).path_for("art/hero.png");
    assert_eq!(path, "art/hero.png?16x8+1+2");
    let sheet = game.load::<Sheet>(&path).unwrap();
    assert_eq!((sheet.cells(), sheet.cell(3)), ([2, 2], Some([19, 11, 16, 8])));
    assert_eq!(game.assets().get(sheet.image()).unwrap().size(), [35, 19]);

    let other = game.load::<Sheet>("art/hero.png?5x19").unwrap();
    assert_eq!((other.cells(), other.image()), ([7, 1], sheet.image()));
}

#[test]
fn a_grid_with_no_whole_cell_is_an_error_and_huge_gaps_do_not_overflow() {
    let unit = SheetGrid::new(1, 1);
    for grid in [
        SheetGrid::new(0, 0),
        SheetGrid::new(9, 1),
        SheetGrid::new(u32::MAX, 1),
        unit.with_margin(u32::MAX),
    ] {
        assert!(cut([8, 8], grid).unwrap_err().to_string().contains("check the grid"));
    }
    assert_eq!(cut([8, 8], unit.with_spacing(u32::MAX)).unwrap().cell(0), Some([0, 0, 1, 1]));
}

#[test]
fn a_path_with_no_grid_says_how_to_give_one() {
    let mut game = Game::new();
    game.write("hero.png", dot());
    for options in ["", "?1", "?1x", "?1x1+0", "?1x1+0+0+0", "?-1x1", "?1x99999999999"] {
        let error = game.load::<Sheet>(&format!("hero.png{options}")).unwrap_err();
        assert!(error.to_string().contains("Grid::path_for"), "{options}");
    }
}
