// Labels spread between equal neighbours until each group has one label.
fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut cells: Vec<u8> = text.lines().rev().flat_map(str::bytes).collect();
    for rounds in 0.. {
        let mut labels: Vec<usize> = (0..72).collect();
        let joined = |&(a, b): &(usize, usize)| b < 72 && cells[a] == cells[b] && (b == a + 6 || b % 6 != 0);
        for (a, b) in (0..72).flat_map(|a| [(a, a + 1), (a, a + 6)]).filter(joined) {
            let (old, new) = (labels[a], labels[b]);
            labels.iter_mut().filter(|label| **label == old).for_each(|label| *label = new);
        }
        let stays = |&at: &usize| cells[at] != b'.' && labels.iter().filter(|&&label| label == labels[at]).count() < 4;
        let mut next = vec![b'.'; 72];
        for column in 0..6 {
            for (row, from) in (column..72).step_by(6).filter(stays).enumerate() {
                next[row * 6 + column] = cells[from];
            }
        }
        if next == cells {
            return println!("{rounds}");
        }
        cells = next;
    }
}
