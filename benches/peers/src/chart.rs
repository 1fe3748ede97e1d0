//! The chart of the README, drawn from the table so that the two cannot differ.

const LEFT: f64 = 290.0;
const ROW: usize = 24;
/// The scale is logarithmic, and this is the length of a factor of ten.
const DECADE: f64 = 125.0;

/// Takes each row of the page whose last cell is a ratio, such as `| job | tdoku | … | 7.4× |`.
pub fn of_table(page: &str) -> String {
    let rows = Vec::from_iter(page.lines().filter_map(job_peer_and_ratio));
    let mut svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='800' height='{}' font-family='sans-serif' \
         font-size='13'>\n<rect width='100%' height='100%' fill='white'/>\n<text x='{LEFT}' y='22' \
         font-weight='bold'>Times as fast as the fastest other program (log scale)</text>\n",
        ROW * (rows.len() + 2)
    );
    for (index, (job, peer, ratio)) in rows.into_iter().enumerate() {
        let (y, length) = (ROW * (index + 2), (DECADE * ratio.log10()).max(1.0));
        svg += &format!(
            "<text x='{}' y='{y}' text-anchor='end'>{job}</text><rect x='{LEFT}' y='{}' \
             width='{length:.0}' height='16' fill='#4477aa'/><text x='{:.0}' y='{y}'>{ratio}× \
             {peer}</text>\n",
            LEFT - 8.0,
            y - 13,
            LEFT + length + 6.0,
        );
    }
    svg + "</svg>\n"
}

fn job_peer_and_ratio(line: &str) -> Option<(String, String, f64)> {
    let cells = Vec::from_iter(line.split('|').map(|cell| cell.trim().replace('`', "")));
    let [_, job, peer, .., ratio, _] = &cells[..] else { return None };
    Some((job.clone(), peer.clone(), ratio.strip_suffix('×')?.parse().ok()?))
}
