//! The player is the therapist, a session at a time.

use std::io::{BufRead, Write};

use fatima::emotional_appraisal::Emotion;

use crate::Outcome;
use crate::patient::Patient;
use crate::study::{Incident, Study};

pub(crate) fn play(
    study: &Study,
    patient: &mut Patient,
    input: impl BufRead,
    mut out: impl Write,
) -> Outcome<()> {
    writeln!(
        out,
        "Bring {}'s attitude to {} up to 0. The exposures:",
        study.patient, study.feared
    )?;
    for (number, exposure) in (1..).zip(&study.exposures) {
        writeln!(out, "  {number}. {}", exposure.label)?;
    }
    let labels: Vec<&str> = study.reinforcements.iter().map(|it| it.label.as_str()).collect();
    writeln!(out, "What may follow: {}.", labels.join(", "))?;
    writeln!(
        out,
        "A session is {} trials. Type `1 {first}` for all of them, `1 {first}, 2 {first}, …` to vary \
         them, or `quit`.",
        study.trials,
        first = labels[0],
    )?;
    let (mut lines, mut session) = (input.lines(), 0);
    while patient.attitude() < 0.0 {
        write!(out, "\nAttitude {:+.2}. Session {session}> ", patient.attitude())?;
        out.flush()?;
        let Some(line) = lines.next().transpose()?.filter(|line| line.trim() != "quit") else {
            return Ok(writeln!(out)?);
        };
        match plan(study, &line) {
            Err(error) => writeln!(out, "{error}")?,
            Ok(plan) => {
                for (exposure, reinforcement) in plan.iter().cycle().take(study.trials.into()) {
                    let trial = patient.trial(study, exposure, reinforcement)?;
                    let (first, then) = (felt(&trial.exposure), felt(&trial.reinforcement));
                    writeln!(
                        out,
                        "  {}: {first}. Then {}: {then}.",
                        exposure.label, reinforcement.label
                    )?;
                }
                patient.end_session(study)?;
                session += 1;
            }
        }
    }
    Ok(writeln!(out, "\nAttitude {:+.2}: cured in {session} sessions.", patient.attitude())?)
}

fn plan<'s>(study: &'s Study, line: &str) -> Outcome<Vec<(&'s Incident, &'s Incident)>> {
    if line.split(',').count() > study.trials.into() {
        return Err(format!("a session has only {} trials", study.trials).into());
    }
    let each = line.split(',').map(|trial| {
        let (number, label) = trial.trim().split_once(' ').unwrap_or((trial.trim(), ""));
        let at = number.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
        let exposure = at.and_then(|at| study.exposures.get(at));
        let hint = || format!("start with an exposure, from 1 to {}", study.exposures.len());
        Ok((exposure.ok_or_else(hint)?, study.reinforcement(label.trim())?))
    });
    each.collect()
}

fn felt(emotions: &[Emotion]) -> String {
    let clear = emotions.iter().filter(|emotion| emotion.peak() >= 0.5);
    let felt: Vec<String> =
        clear.map(|emotion| format!("{} {:.1}", emotion.kind(), emotion.peak())).collect();
    if felt.is_empty() { "calm".to_owned() } else { felt.join(", ") }
}
