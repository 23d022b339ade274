//! Where each section of a view starts, so that any screen of rows can be drawn by itself.

use std::ops::Range;

use super::protocol::{Rows, Settings, Toggle};
use crate::catalog::Catalog;
use crate::present::{Emphasis, Item, Row, Section};

pub type Draw = fn(&Catalog, &Item, &Emphasis) -> Option<Row>;

pub struct Layout {
    pub sections: Vec<Section>,
    pub row_count: usize,
    /// The sections that are not inside a closed one.
    visible: Vec<Visible>,
    emphasis: Emphasis,
    draw: Draw,
}

struct Visible {
    section: usize,
    heading_row: usize,
    is_open: bool,
}

impl Default for Layout {
    fn default() -> Self {
        Self::new(
            Vec::new(),
            Row::of_change,
            Emphasis::default(),
            &Settings::default(),
        )
    }
}

impl Layout {
    pub fn new(
        sections: Vec<Section>,
        draw: Draw,
        emphasis: Emphasis,
        settings: &Settings,
    ) -> Self {
        let mut visible = Vec::with_capacity(sections.len());
        let mut row_count = 0;
        let mut is_parent_open = true;
        for (index, section) in sections.iter().enumerate() {
            let is_toggled = settings.toggled.iter().any(
                |toggle| matches!(toggle, Toggle::Section(key) if *key == section.heading.key),
            );
            let is_open = settings.opens_every_section || section.starts_closed == is_toggled;
            if !section.heading.is_minor {
                is_parent_open = is_open;
            } else if !is_parent_open {
                continue;
            }
            visible.push(Visible {
                section: index,
                heading_row: row_count,
                is_open,
            });
            row_count += 1 + if is_open { section.items.len() } else { 0 };
        }
        Self {
            sections,
            row_count,
            visible,
            emphasis,
            draw,
        }
    }

    /// The row of a section's heading, or of the closed section that hides it.
    pub fn row_of(&self, key: &str) -> usize {
        let index = self
            .sections
            .iter()
            .position(|section| section.heading.key == key)
            .unwrap_or(0);
        self.visible
            .iter()
            .rfind(|visible| visible.section <= index)
            .map_or(0, |visible| visible.heading_row)
    }

    pub fn rows(&self, catalog: &Catalog, wanted: Range<usize>) -> Rows {
        // A shorter list than before keeps a full screen in view.
        let end = wanted.end.min(self.row_count);
        let first = wanted.start.min(end.saturating_sub(wanted.len()));
        Rows {
            first,
            rows: (first..end)
                .filter_map(|row| self.row(catalog, row))
                .collect(),
        }
    }

    fn row(&self, catalog: &Catalog, row: usize) -> Option<Row> {
        let visible = &self.visible[self
            .visible
            .partition_point(|visible| visible.heading_row <= row)
            - 1];
        let section = &self.sections[visible.section];
        match (row - visible.heading_row).checked_sub(1) {
            Some(item) => (self.draw)(catalog, &section.items[item], &self.emphasis),
            None => Some(Row::Heading {
                heading: section.heading.clone(),
                is_open: visible.is_open,
            }),
        }
    }
}
