use std::{collections::HashSet, path::PathBuf};

use regex::Regex;

use super::pages::{Page, files_under, root};

/// Each link and picture that stays within the repository: its file, and its anchor or nothing.
fn links(page: &Page) -> Vec<(PathBuf, String)> {
    let prose = Regex::new("`[^`\n]*`").unwrap().replace_all(&page.prose, "");
    let link = Regex::new(r#"\]\(([^) ]+)|(?:src|href)="([^"]+)"#).unwrap();
    let targets = link.captures_iter(&prose).map(|found| found.extract::<1>().1[0]);
    let place = |target: &str| {
        let (file, anchor) = target.split_once('#').unwrap_or((target, ""));
        let path = if file.is_empty() { page.path.clone() } else { page.path.with_file_name(file) };
        (path.canonicalize().unwrap_or(path), anchor.to_owned())
    };
    targets.filter(|target| !target.contains("://")).map(place).collect()
}

/// The anchors of a page's headings, as GitHub spells them.
fn anchors(page: &Page) -> HashSet<String> {
    let mut anchors = HashSet::new();
    for heading in page.prose.lines().filter(|line| line.starts_with('#')) {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        let plain = words.replace(|it: char| !it.is_alphanumeric() && !"-_".contains(it), "");
        let numbered = (1..).map(|count| format!("{plain}-{count}"));
        let free = [plain.clone()].into_iter().chain(numbered).find(|it| !anchors.contains(it));
        anchors.extend(free);
    }
    anchors
}

#[test]
fn every_link_and_picture_exists() {
    let mut broken = Vec::new();
    for page in Page::all() {
        for (path, anchor) in links(&page) {
            let is_there = path.exists() && path.starts_with(root());
            if !is_there || !(anchor.is_empty() || anchors(&Page::read(&path)).contains(&anchor)) {
                broken.push(format!("{}: {}#{anchor}", page.name(), path.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}

#[test]
fn every_page_and_picture_is_linked_to() {
    let elsewhere = |page: &Page| {
        let paths = links(page).into_iter().map(|(path, _)| path);
        paths.filter(|path| *path != page.path).collect::<Vec<_>>()
    };
    let linked: HashSet<_> = Page::all().iter().flat_map(elsewhere).collect();
    let lost: Vec<_> = files_under("docs").into_iter().filter(|it| !linked.contains(it)).collect();
    assert!(lost.is_empty(), "{lost:#?}");
}
