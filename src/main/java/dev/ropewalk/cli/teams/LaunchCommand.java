package dev.ropewalk.cli.teams;

import dev.ropewalk.cli.Table;
import dev.ropewalk.cli.Terminal;
import dev.ropewalk.client.HubClient;
import dev.ropewalk.teams.Allowance;
import dev.ropewalk.teams.launch.Launching;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;

@Command(
        name = "launch",
        description = "Start a team on the eligible tasks, or on a goal that its lead plans first.",
        footer = {
            "  ropewalk team launch night --integrate night",
            "  ropewalk team launch night --goal 'Add CSV export' --spend 20"
        })
final class LaunchCommand extends TeamCommands.OfTeam {
    @Option(names = "--goal", paramLabel = "TEXT", description = "What the lead plans into tasks.")
    @Nullable
    String goal;

    @Option(names = "--parent", paramLabel = "TASK", description = "Take only tasks under this one.")
    @Nullable
    String parent;

    @Option(names = "--integrate", paramLabel = "BRANCH", description = "Merge the deliveries into this branch.")
    @Nullable
    String integrate;

    @Option(names = "--at-once", paramLabel = "N", description = "Attempts at once. Default 4.")
    @Nullable
    Integer atOnce;

    @Option(names = "--per-task", paramLabel = "N", description = "Attempts at one task. Default 3.")
    @Nullable
    Integer perTask;

    @Option(names = "--minutes", paramLabel = "N", description = "The longest attempt. Default 60.")
    @Nullable
    Integer minutes;

    @Option(names = "--total", paramLabel = "N", description = "Attempts in all. Default 100.")
    @Nullable
    Integer total;

    @Option(
            names = "--spend",
            paramLabel = "USD",
            description = "Start no attempt once the hosts have reported this much.")
    @Nullable
    Double spendUsd;

    @Override
    protected void run(HubClient hub) {
        var limits = new Allowance.Asked(atOnce, perTask, minutes, total, spendUsd);
        show(hub.call("team.launch", new Launching.Start(teamName, goal, parent, integrate, limits)), launched -> {
            JsonNode tasks = launched.path("starts_on");
            Terminal.print(teamName + " is running. " + (goal != null ? "Its lead plans the goal first. " : "")
                    + (tasks.isEmpty() ? "No task is eligible yet." : "It starts on:"));
            if (!tasks.isEmpty()) {
                Table.print(tasks, "id", "title");
            }
            launched.path("warnings").forEach(warning -> Terminal.note("Warning: " + warning.asString()));
        });
    }
}
