//! Clipping of polylines to a panel.

/// A point as fractions of a panel's width and height, with the origin at the bottom left.
pub type Position = (f64, f64);

/// Returns whether the y coordinate of `position` is in [0, 1].
pub fn is_within_height(position: &Position) -> bool {
    (0.0..=1.0).contains(&position.1)
}

/// Returns the connected parts of `line` whose y coordinates are in [0, 1].
pub fn clip_to_height(line: &[Position]) -> Vec<Vec<Position>> {
    let mut parts: Vec<Vec<Position>> = Vec::new();
    for &[from, to] in line.array_windows() {
        if from.1.min(to.1) > 1.0 || from.1.max(to.1) < 0.0 {
            continue;
        }
        let clip_endpoint = |endpoint: Position| match endpoint.1.clamp(0.0, 1.0) {
            y if y == endpoint.1 => endpoint,
            y => (from.0 + (to.0 - from.0) * (y - from.1) / (to.1 - from.1), y),
        };
        match parts.last_mut() {
            Some(part) if part.last() == Some(&from) => part.push(clip_endpoint(to)),
            _ => parts.push(vec![clip_endpoint(from), clip_endpoint(to)]),
        }
    }
    parts
}

/// Returns the part of `line` whose x coordinates are in [0, 1]. `line` must be in ascending order of x.
pub fn clip_to_width(line: impl Iterator<Item = Position>) -> Vec<Position> {
    let swap_axes = |(x, y): Position| (y, x);
    clip_to_height(&line.map(swap_axes).collect::<Vec<_>>()).into_iter().flatten().map(swap_axes).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn clip_to_height_splits_line_at_boundary_crossings() {
        let parts = clip_to_height(&[(0.0, 0.5), (1.0, 1.5), (2.0, 3.0), (6.0, -1.0)]);
        assert_eq!(parts, [vec![(0.0, 0.5), (0.5, 1.0)], vec![(4.0, 1.0), (5.0, 0.0)]]);
    }
}
