//! Folds one project at a time, and keeps each result for the next catalog. Folding is most of the work of building
//! one, and a new file changes only its own project.

use std::sync::Arc;

use index_vec::{IndexVec, index_vec};

use super::contents::{Catalog, Folds, MemberId, Members, ProjectFold};
use super::fold;
use crate::model::{EntryId, ProjectId, Source};

impl Folds {
    /// Returns, for each member, the first that is folded into the same change. Projects that have gone are forgotten.
    pub fn update(
        &mut self,
        catalog: &Catalog,
        members: &mut Members,
    ) -> IndexVec<MemberId, MemberId> {
        let mut by_project: IndexVec<ProjectId, IndexVec<MemberId, MemberId>> =
            index_vec![IndexVec::new(); catalog.projects.len()];
        for (id, member) in members.iter_enumerated() {
            by_project[member.project].push(id);
        }
        let mut earlier = std::mem::take(&mut self.0);
        let mut groups: IndexVec<MemberId, MemberId> = members.indices().collect();
        for (project, ids) in catalog.projects.iter().zip(&by_project) {
            let own: Members = ids.iter().map(|&id| members[id]).collect();
            let fold = ProjectFold::of(catalog, own, earlier.remove(&project.key));
            for ((&id, &first), &owns_pr) in ids.iter().zip(&fold.groups).zip(&fold.owns_pr) {
                groups[id] = ids[first];
                members[id].owns_pr = owns_pr;
            }
            self.0.insert(project.key.clone(), fold);
        }
        groups
    }
}

impl ProjectFold {
    /// It is `earlier` if that was made from the very same entries.
    fn of(catalog: &Catalog, mut members: Members, earlier: Option<Arc<Self>>) -> Arc<Self> {
        let runs = members.raw.chunk_by(|a, b| a.source == b.source);
        let sources: Vec<Arc<Source>> = runs
            .map(|run| catalog.sources[run[0].source].clone())
            .collect();
        let entries: Vec<EntryId> = members.iter().map(|member| member.entry).collect();
        let is_same = |earlier: &Arc<Self>| {
            earlier.entries == entries
                && earlier
                    .sources
                    .iter()
                    .map(Arc::as_ptr)
                    .eq(sources.iter().map(Arc::as_ptr))
        };
        earlier.filter(is_same).unwrap_or_else(|| {
            let groups = fold::groups(catalog, &mut members);
            let owns_pr = members.iter().map(|member| member.owns_pr).collect();
            Arc::new(Self {
                sources,
                entries,
                owns_pr,
                groups,
            })
        })
    }
}

#[cfg(test)]
mod tests {
    use super::super::{Ingredients, build};
    use super::*;
    use crate::internal::read_source;

    #[test]
    fn only_the_project_of_a_new_file_is_folded_again() {
        let source = |name: &str, version: &str| -> Arc<Source> {
            read_source(&format!(
                "## {version}\n- Moor (https://github.com/o/{name}/pull/7)"
            ))
            .unwrap()
            .into()
        };
        let (rope, sail) = (source("rope", "1.0.0"), source("sail", "1.0.0"));
        let first = build(Ingredients {
            sources: vec![rope.clone(), sail.clone()],
            ..Ingredients::default()
        });
        let second = build(Ingredients {
            sources: vec![source("sail", "2.0.0"), rope, sail],
            folds: first.folds.clone(),
            ..Ingredients::default()
        });
        let is_kept = |key: &str| Arc::ptr_eq(&first.folds.0[key], &second.folds.0[key]);
        assert!(is_kept("github.com/o/rope"));
        assert!(!is_kept("github.com/o/sail"));
    }
}
